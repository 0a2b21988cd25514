package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8000", "address that the sign-in proxy connects to")
	flag.Parse()
	server := &http.Server{Addr: *addr, Handler: newApp(), ReadTimeout: 15 * time.Second}
	log.Fatal(server.ListenAndServe())
}
