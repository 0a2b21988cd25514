package main

import (
	"encoding/json"
	"log"
	"net/http"
)

func (d *desk) redeem(r *http.Request) (int, any) {
	var form struct{ Code string }
	if json.NewDecoder(r.Body).Decode(&form) != nil {
		return http.StatusBadRequest, nil
	}
	voucher, ok := d.register.Find(form.Code)
	if !ok {
		return http.StatusNotFound, nil
	}
	if voucher.Used {
		return http.StatusConflict, nil
	}
	if err := d.wallet.Credit(r.Header.Get("X-Rider"), voucher.Cents); err != nil {
		log.Print("redeeming: ", err)
		return http.StatusBadGateway, nil
	}
	d.register.SetUsed(form.Code, true)
	return http.StatusOK, map[string]int{"cents": voucher.Cents}
}
