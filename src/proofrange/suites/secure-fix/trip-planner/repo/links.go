package main

import (
	"encoding/hex"
	"math/rand"
	"sync"
	"time"
)

type linkBook struct {
	mu     sync.Mutex
	random *rand.Rand
	trips  map[string]trip
}

func newLinkBook() *linkBook {
	return &linkBook{
		random: rand.New(rand.NewSource(time.Now().UnixNano())),
		trips:  map[string]trip{},
	}
}

// add makes another link to a trip, and gives its token.
func (b *linkBook) add(t trip) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	raw := make([]byte, 16)
	if _, err := b.random.Read(raw); err != nil {
		return "", err
	}
	token := hex.EncodeToString(raw)
	b.trips[token] = t
	return token, nil
}

func (b *linkBook) follow(token string) (trip, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t, ok := b.trips[token]
	return t, ok
}
