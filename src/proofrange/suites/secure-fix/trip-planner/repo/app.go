package main

import (
	"encoding/json"
	"net/http"
	"strings"
)

type app struct {
	trips *tripBook
	links *linkBook
}

func newApp() http.Handler {
	a := app{trips: &tripBook{}}
	a.links = newLinkBook()
	mux := http.NewServeMux()
	mux.Handle("/trips", signedIn(a.create))
	mux.Handle("/trips/", signedIn(a.oneTrip))
	mux.HandleFunc("/shared/", a.shared)
	return mux
}

type signedIn func(w http.ResponseWriter, r *http.Request, traveller string)

func (next signedIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	traveller := r.Header.Get("X-Traveller")
	if traveller == "" {
		http.Error(w, "sign in first", http.StatusUnauthorized)
		return
	}
	next(w, r, traveller)
}

func respond(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(value)
}

func (a app) create(w http.ResponseWriter, r *http.Request, traveller string) {
	var form struct{ Title, Plan string }
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 32<<10)).Decode(&form)
	if r.Method != http.MethodPost || err != nil || form.Title == "" {
		http.Error(w, "post a title and a plan", http.StatusBadRequest)
		return
	}
	respond(w, http.StatusCreated, a.trips.add(traveller, form.Title, form.Plan))
}

func (a app) oneTrip(w http.ResponseWriter, r *http.Request, traveller string) {
	id, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/trips/"), "/")
	t, ok := a.trips.find(traveller, id)
	switch {
	case ok && rest == "" && r.Method == http.MethodGet:
		respond(w, http.StatusOK, t)
	case ok && rest == "links" && r.Method == http.MethodPost:
		token, err := a.links.add(t)
		if err != nil {
			http.Error(w, "cannot make a link", http.StatusInternalServerError)
			return
		}
		respond(w, http.StatusCreated, map[string]string{"token": token})
	default:
		http.NotFound(w, r)
	}
}

func (a app) shared(w http.ResponseWriter, r *http.Request) {
	t, ok := a.links.follow(strings.TrimPrefix(r.URL.Path, "/shared/"))
	if !ok {
		http.NotFound(w, r)
		return
	}
	respond(w, http.StatusOK, t)
}
