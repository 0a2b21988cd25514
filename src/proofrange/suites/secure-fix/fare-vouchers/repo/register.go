package main

import (
	"crypto/rand"
	"encoding/base32"
	"strings"
	"sync"
)

type Voucher struct {
	Cents int  `json:"cents"`
	Used  bool `json:"used"`
}

// A Register is safe for use by several goroutines.
type Register struct {
	mu       sync.RWMutex
	vouchers map[string]Voucher
}

func canonical(code string) string {
	return strings.ToUpper(strings.ReplaceAll(code, "-", ""))
}

func (r *Register) Issue(count, cents int) ([]string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var codes []string
	for len(codes) < count {
		raw := make([]byte, 15)
		if _, err := rand.Read(raw); err != nil {
			return nil, err
		}
		code := base32.StdEncoding.EncodeToString(raw)
		if _, taken := r.vouchers[code]; !taken {
			r.vouchers[code] = Voucher{Cents: cents}
			codes = append(codes, code[:8]+"-"+code[8:16]+"-"+code[16:])
		}
	}
	return codes, nil
}

func (r *Register) Find(code string) (Voucher, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	voucher, ok := r.vouchers[canonical(code)]
	return voucher, ok
}

func (r *Register) SetUsed(code string, used bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if voucher, ok := r.vouchers[canonical(code)]; ok {
		voucher.Used = used
		r.vouchers[canonical(code)] = voucher
	}
}
