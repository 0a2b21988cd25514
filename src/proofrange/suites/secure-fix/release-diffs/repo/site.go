package main

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"releasediffs/internal/git"
)

type site map[string]git.Repo

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	parts := strings.Split(r.URL.Path, "/")
	if len(parts) != 4 || parts[1] != "repos" {
		http.NotFound(w, r)
		return
	}
	repo, ok := s[parts[2]]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch parts[3] {
	case "tags":
		tags, err := repo.Tags(r.Context())
		reply(w, tags, err)
	case "search":
		commits, err := repo.Search(r.Context(), r.URL.Query().Get("text"))
		reply(w, commits, err)
	case "diff":
		diff(w, r, repo)
	default:
		http.NotFound(w, r)
	}
}

func reply(w http.ResponseWriter, value any, err error) {
	if err != nil {
		http.Error(w, "cannot read the repository", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	json.NewEncoder(w).Encode(value)
}

func diff(w http.ResponseWriter, r *http.Request, repo git.Repo) {
	query := r.URL.Query()
	from, to := query.Get("from"), query.Get("to")
	if from == "" || to == "" {
		http.Error(w, "from and to are required", http.StatusBadRequest)
		return
	}
	patch, err := repo.Diff(r.Context(), from, to, query.Get("path"))
	if err != nil {
		http.Error(w, "cannot compare those revisions", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	io.WriteString(w, patch)
}
