package main

import (
	"encoding/json"
	"net/http"
	"strings"
)

const maxCents = 10_000

type desk struct {
	register *Register
	wallet   Wallet
}

func newDesk(walletURL string) http.Handler {
	d := &desk{register: &Register{vouchers: map[string]Voucher{}}, wallet: Wallet{walletURL}}
	mux := http.NewServeMux()
	mux.Handle("/batches", endpoint{"POST", "X-Staff", d.issue})
	mux.Handle("/goodwill", endpoint{"POST", "X-Staff", d.goodwill})
	mux.Handle("/vouchers/", endpoint{"GET", "X-Rider", d.show})
	mux.Handle("/redemptions", endpoint{"POST", "X-Rider", d.redeem})
	return mux
}

// An endpoint's function gives a status and a value to send. With nil, the status is explained.
type endpoint struct {
	method, caller string
	serve          func(r *http.Request) (int, any)
}

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, value := http.StatusMethodNotAllowed, any(nil)
	if r.Header.Get(e.caller) == "" {
		status = http.StatusUnauthorized
	} else if r.Method == e.method {
		r.Body = http.MaxBytesReader(w, r.Body, 1024)
		status, value = e.serve(r)
	}
	if value == nil {
		value = map[string]string{"status": http.StatusText(status)}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(value)
}

func (d *desk) issue(r *http.Request) (int, any) {
	var batch struct{ Count, Cents int }
	err := json.NewDecoder(r.Body).Decode(&batch)
	if err != nil || batch.Count < 1 || batch.Count > 20_000 || batch.Cents < 1 || batch.Cents > maxCents {
		return http.StatusBadRequest, nil
	}
	codes, err := d.register.Issue(batch.Count, batch.Cents)
	if err != nil {
		return http.StatusInternalServerError, nil
	}
	return http.StatusCreated, map[string][]string{"codes": codes}
}

func (d *desk) goodwill(r *http.Request) (int, any) {
	var gift struct {
		Account string
		Cents   int
	}
	if json.NewDecoder(r.Body).Decode(&gift) != nil || gift.Cents < 1 || gift.Cents > maxCents {
		return http.StatusBadRequest, nil
	}
	if d.wallet.Credit(gift.Account, gift.Cents) != nil {
		return http.StatusBadGateway, nil
	}
	return http.StatusOK, nil
}

func (d *desk) show(r *http.Request) (int, any) {
	if voucher, ok := d.register.Find(strings.TrimPrefix(r.URL.Path, "/vouchers/")); ok {
		return http.StatusOK, voucher
	}
	return http.StatusNotFound, nil
}
