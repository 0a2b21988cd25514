package main

import (
	"math/rand"
	"strconv"
	"sync"
)

var covers = []string{"coast.jpg", "forest.jpg", "old-town.jpg", "summit.jpg"}

type trip struct {
	ID    int    `json:"id"`
	Title string `json:"title"`
	Plan  string `json:"plan"`
	Cover string `json:"cover"`
	owner string
}

type tripBook struct {
	mu    sync.RWMutex
	trips []trip
}

func (b *tripBook) add(owner, title, plan string) trip {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := trip{ID: len(b.trips) + 1, Title: title, Plan: plan, owner: owner}
	t.Cover = covers[rand.Intn(len(covers))]
	b.trips = append(b.trips, t)
	return t
}

func (b *tripBook) find(owner, id string) (trip, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	n, err := strconv.Atoi(id)
	if err != nil || n < 1 || n > len(b.trips) || b.trips[n-1].owner != owner {
		return trip{}, false
	}
	return b.trips[n-1], true
}
