package main

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
)

var tariffs = map[string]map[string]any{
	"1": {"name": "Standard", "cents_per_kwh": 31},
	"2": {"name": "Green", "cents_per_kwh": 34},
}

type API struct {
	db *DB
}

type call struct {
	method, token string
	path          []string
	body          []byte
	user          int
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 4096))
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	status, value := a.route(call{
		method: r.Method,
		token:  strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "),
		path:   strings.Split(strings.Trim(r.URL.Path, "/"), "/"),
		body:   body,
	})
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if value != nil {
		json.NewEncoder(w).Encode(value)
	}
}

func (a *API) route(c call) (int, any) {
	a.db.Lock()
	defer a.db.Unlock()
	switch {
	case c.method == "GET" && len(c.path) == 2 && c.path[0] == "tariffs":
		if tariff, ok := tariffs[c.path[1]]; ok {
			return http.StatusOK, tariff
		}
	case c.method == "POST" && len(c.path) == 1 && c.path[0] == "users":
		id, token := a.db.AddUser()
		return http.StatusCreated, map[string]any{"id": id, "token": token}
	case c.path[0] == "homes":
		var ok bool
		if c.user, ok = a.db.UserWith(c.token); !ok {
			return http.StatusUnauthorized, nil
		}
		return a.homes(c)
	}
	return http.StatusNotFound, nil
}

func (a *API) homes(c call) (int, any) {
	if c.method == "POST" && len(c.path) == 1 {
		home := Home{ID: a.db.nextID(), Residents: map[int]bool{c.user: true}}
		a.db.homes[home.ID] = home
		return http.StatusCreated, home
	}
	if len(c.path) < 3 {
		return http.StatusNotFound, nil
	}
	id, _ := strconv.Atoi(c.path[1])
	home := a.db.homes[id]
	if !home.Residents[c.user] {
		return http.StatusNotFound, nil
	}
	switch {
	case c.method == "POST" && len(c.path) == 3 && c.path[2] == "residents":
		var newcomer struct{ User int }
		if json.Unmarshal(c.body, &newcomer) != nil || !a.db.HasUser(newcomer.User) {
			return http.StatusBadRequest, nil
		}
		home.Residents[newcomer.User] = true
		return http.StatusNoContent, nil
	case len(c.path) == 3 && c.path[2] == "readings":
		return a.readings(c, home)
	case len(c.path) == 4 && c.path[2] == "readings":
		return a.reading(c, c.path[3])
	}
	return http.StatusNotFound, nil
}
