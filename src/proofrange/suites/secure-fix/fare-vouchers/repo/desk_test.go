package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// withVoucher gives a way to call a desk, and the code of a voucher for 250 cents.
func withVoucher(t *testing.T) (func(method, path, body string) *httptest.ResponseRecorder, string) {
	wallet := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(wallet.Close)
	desk := newDesk(wallet.URL)
	call := func(method, path, body string) *httptest.ResponseRecorder {
		request, reply := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("X-Staff", "sam")
		request.Header.Set("X-Rider", "r-17")
		desk.ServeHTTP(reply, request)
		return reply
	}
	var batch struct{ Codes []string }
	json.NewDecoder(call("POST", "/batches", `{"count": 1, "cents": 250}`).Body).Decode(&batch)
	return call, batch.Codes[0]
}

func TestShow(t *testing.T) {
	call, code := withVoucher(t)
	if got := call("GET", "/vouchers/"+strings.ToLower(code), "").Body.String(); !strings.Contains(got, `"cents":250`) {
		t.Error(got)
	}
}

func TestRedeem(t *testing.T) {
	call, code := withVoucher(t)
	for _, want := range []int{200, 409} {
		if got := call("POST", "/redemptions", `{"code": "`+code+`"}`).Code; got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
