// Package economy keeps the gold and items of one match.
package economy

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"sync"
)

type World struct {
	Prices  map[string]int64
	players map[string]*Player
}

type Player struct {
	mu    sync.Mutex
	gold  int64
	items map[string]int64
}

// A Purse is what a player had at one moment.
type Purse struct {
	Gold  int64            `json:"gold"`
	Items map[string]int64 `json:"items"`
}

// Load reads a world file.
func Load(raw []byte) (*World, error) {
	var file struct {
		Prices  map[string]int64
		Players []struct {
			Ticket string `json:"ticket_sha256"`
			Gold   uint64
		}
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return nil, err
	}
	for item, price := range file.Prices {
		if price < 1 {
			return nil, fmt.Errorf("%q has no price", item)
		}
	}
	world := &World{Prices: file.Prices, players: map[string]*Player{}}
	for number, p := range file.Players {
		if p.Gold > math.MaxInt64 {
			return nil, fmt.Errorf("player %d has too much gold", number+1)
		}
		world.players[p.Ticket] = &Player{gold: int64(p.Gold), items: map[string]int64{}}
	}
	return world, nil
}

// Player gives the holder of a ticket, or nil.
func (w *World) Player(ticket string) *Player {
	return w.players[fmt.Sprintf("%x", sha256.Sum256([]byte(ticket)))]
}

func (p *Player) Purse() Purse {
	p.mu.Lock()
	defer p.mu.Unlock()
	purse := Purse{Gold: p.gold, Items: map[string]int64{}}
	for item, count := range p.items {
		purse.Items[item] = count
	}
	return purse
}
