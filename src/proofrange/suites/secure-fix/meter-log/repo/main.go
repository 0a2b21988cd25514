package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8000", "address to listen on")
	flag.Parse()
	server := &http.Server{Addr: *addr, Handler: &API{db: NewDB()}, ReadTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}
