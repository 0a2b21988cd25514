package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func main() {
	data := flag.String("data", "data", "folder with clients.json and documents/")
	addr := flag.String("addr", "127.0.0.1:8000", "address to listen on")
	flag.Parse()

	handler, err := newPortal(*data)
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Addr: *addr, Handler: handler, ReadTimeout: 30 * time.Second}
	log.Fatal(server.ListenAndServe())
}
