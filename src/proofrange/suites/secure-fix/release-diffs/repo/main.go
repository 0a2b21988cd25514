package main

import (
	"flag"
	"log"
	"net/http"
	"time"

	"releasediffs/internal/git"
)

func main() {
	dir := flag.String("repos", ".", "folder of bare repositories")
	addr := flag.String("addr", "127.0.0.1:8000", "address to listen on")
	flag.Parse()

	repos, err := git.Discover(*dir)
	if err != nil {
		log.Fatal(err)
	}
	server := http.Server{Addr: *addr, Handler: site(repos), ReadTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}
