package main

import (
	"flag"
	"log"
	"net/http"
	"time"
)

func main() {
	walletURL := flag.String("wallet", "", "base URL of the wallet service")
	addr := flag.String("addr", "127.0.0.1:8000", "address to listen on")
	flag.Parse()
	if *walletURL == "" {
		log.Fatal("-wallet is required")
	}
	server := &http.Server{Addr: *addr, Handler: newDesk(*walletURL), ReadTimeout: 30 * time.Second}
	log.Fatal(server.ListenAndServe())
}
