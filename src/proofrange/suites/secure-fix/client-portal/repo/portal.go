package main

import (
	"embed"
	"encoding/json"
	"log"
	"mime"
	"net/http"
	"path/filepath"
)

//go:embed help
var helpPages embed.FS

type portal struct {
	clients directory
	cabinet cabinet
}

func newPortal(data string) (http.Handler, error) {
	clients, err := loadClients(filepath.Join(data, "clients.json"))
	if err != nil {
		return nil, err
	}
	p := portal{clients, cabinet{filepath.Join(data, "documents")}}
	mux := http.NewServeMux()
	mux.HandleFunc("/help", help)
	mux.HandleFunc("/documents", p.signedIn(p.documents))
	mux.HandleFunc("/download", p.signedIn(p.download))
	return mux, nil
}

func (p portal) signedIn(next func(http.ResponseWriter, *http.Request, client)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		who, ok := p.clients.withKey(r.Header.Get("X-Access-Key"))
		if !ok {
			http.Error(w, "unknown access key", http.StatusUnauthorized)
			return
		}
		next(w, r, who)
	}
}

func help(w http.ResponseWriter, r *http.Request) {
	page, err := helpPages.ReadFile("help/" + r.URL.Query().Get("topic") + ".txt")
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Write(page)
}

func (p portal) documents(w http.ResponseWriter, r *http.Request, who client) {
	found, err := p.cabinet.list(who)
	if err != nil {
		log.Printf("listing for %s: %v", who.ID, err)
		http.Error(w, "cannot list documents", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	json.NewEncoder(w).Encode(found)
}

func (p portal) download(w http.ResponseWriter, r *http.Request, who client) {
	file, info, err := p.cabinet.open(who, r.URL.Query().Get("path"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": info.Name()}))
	http.ServeContent(w, r, "", info.ModTime(), file)
}
