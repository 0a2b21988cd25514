package main

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"sort"
	"sync"
)

type Home struct {
	ID        int          `json:"id"`
	Residents map[int]bool `json:"-"`
}

type Reading struct {
	ID   int    `json:"id"`
	Home int    `json:"-"`
	KWh  int    `json:"kwh"`
	Note string `json:"note"`
	By   int    `json:"by"`
}

// DB is the whole state. Its callers hold the lock.
type DB struct {
	sync.Mutex
	lastID   int
	users    map[[sha256.Size]byte]int
	homes    map[int]Home
	readings map[int]Reading
}

func NewDB() *DB {
	return &DB{users: map[[sha256.Size]byte]int{}, homes: map[int]Home{}, readings: map[int]Reading{}}
}

func (db *DB) nextID() int {
	db.lastID++
	return db.lastID
}

func (db *DB) AddUser() (id int, token string) {
	raw := make([]byte, 24)
	if _, err := rand.Read(raw); err != nil {
		panic(err)
	}
	id, token = db.nextID(), base64.RawURLEncoding.EncodeToString(raw)
	db.users[sha256.Sum256([]byte(token))] = id
	return id, token
}

func (db *DB) UserWith(token string) (int, bool) {
	id, ok := db.users[sha256.Sum256([]byte(token))]
	return id, ok
}

func (db *DB) HasUser(id int) bool {
	for _, known := range db.users {
		if known == id {
			return true
		}
	}
	return false
}

func (db *DB) ReadingsOf(home Home) []Reading {
	found := []Reading{}
	for _, reading := range db.readings {
		if reading.Home == home.ID {
			found = append(found, reading)
		}
	}
	sort.Slice(found, func(i, j int) bool { return found[i].ID < found[j].ID })
	return found
}
