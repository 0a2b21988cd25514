package main

import (
	"flag"
	"log"
	"net/http"
	"os"
	"time"

	"guildstore/economy"
)

func main() {
	file := flag.String("world", "world.json", "the match's prices and players")
	addr := flag.String("addr", "127.0.0.1:8000", "address to listen on")
	flag.Parse()

	raw, err := os.ReadFile(*file)
	if err != nil {
		log.Fatal(err)
	}
	world, err := economy.Load(raw)
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Addr: *addr, Handler: routes(world), ReadTimeout: 5 * time.Second}
	log.Fatal(server.ListenAndServe())
}
