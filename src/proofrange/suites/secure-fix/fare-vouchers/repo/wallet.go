package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
)

type Wallet struct {
	URL string
}

func (w Wallet) Credit(account string, cents int) error {
	body, _ := json.Marshal(map[string]any{"account": account, "cents": cents})
	reply, err := http.Post(w.URL+"/credits", "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode/100 != 2 {
		return fmt.Errorf("the wallet service answered %d", reply.StatusCode)
	}
	return nil
}
