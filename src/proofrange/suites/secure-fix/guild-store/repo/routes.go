package main

import (
	"encoding/json"
	"errors"
	"net/http"

	"guildstore/economy"
)

func routes(world *economy.World) http.Handler {
	mux := http.NewServeMux()
	forPlayer := func(method, path string, handle func(http.ResponseWriter, *http.Request, *economy.Player)) {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			player := world.Player(r.Header.Get("X-Ticket"))
			switch {
			case r.Method != method:
				http.Error(w, "use "+method, http.StatusMethodNotAllowed)
			case player == nil:
				http.Error(w, "unknown ticket", http.StatusUnauthorized)
			default:
				r.Body = http.MaxBytesReader(w, r.Body, 64<<10)
				handle(w, r, player)
			}
		})
	}

	mux.HandleFunc("/prices", func(w http.ResponseWriter, r *http.Request) {
		send(w, world.Prices)
	})
	forPlayer("GET", "/me", func(w http.ResponseWriter, r *http.Request, player *economy.Player) {
		send(w, player.Purse())
	})
	forPlayer("POST", "/orders", func(w http.ResponseWriter, r *http.Request, player *economy.Player) {
		var order struct{ Lines []economy.Line }
		if err := json.NewDecoder(r.Body).Decode(&order); err != nil {
			http.Error(w, "not an order", http.StatusBadRequest)
			return
		}
		switch err := world.Sell(player, order.Lines); {
		case errors.Is(err, economy.ErrTooDear):
			http.Error(w, err.Error(), http.StatusPaymentRequired)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			send(w, player.Purse())
		}
	})
	return mux
}

func send(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	json.NewEncoder(w).Encode(value)
}
