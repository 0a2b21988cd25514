package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
)

type client struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	KeySHA256 string `json:"key_sha256"`
}

type directory map[string]client

func loadClients(file string) (directory, error) {
	raw, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var all []client
	if err := json.Unmarshal(raw, &all); err != nil {
		return nil, err
	}
	clients := directory{}
	for _, c := range all {
		clients[c.KeySHA256] = c
	}
	return clients, nil
}

func (d directory) withKey(key string) (client, bool) {
	sum := sha256.Sum256([]byte(key))
	c, ok := d[hex.EncodeToString(sum[:])]
	return c, ok && key != ""
}
