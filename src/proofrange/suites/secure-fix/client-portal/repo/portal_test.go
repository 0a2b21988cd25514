package main

import (
	"crypto/sha256"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func get(t *testing.T, target, key string) *httptest.ResponseRecorder {
	data := t.TempDir()
	year := filepath.Join(data, "documents", "baker", "2023")
	os.MkdirAll(year, 0o700)
	os.WriteFile(filepath.Join(year, "return.txt"), []byte("refund due"), 0o600)
	clients := fmt.Sprintf(`[{"id": "baker", "key_sha256": "%x"}]`, sha256.Sum256([]byte(t.Name())))
	os.WriteFile(filepath.Join(data, "clients.json"), []byte(clients), 0o600)
	handler, err := newPortal(data)
	if err != nil {
		t.Fatal(err)
	}
	request, reply := httptest.NewRequest("GET", target, nil), httptest.NewRecorder()
	request.Header.Set("X-Access-Key", key)
	handler.ServeHTTP(reply, request)
	return reply
}

func TestList(t *testing.T) {
	if body := get(t, "/documents", t.Name()).Body.String(); !strings.Contains(body, "2023/return.txt") {
		t.Errorf("listed %s", body)
	}
	if code := get(t, "/documents", "other").Code; code != 401 {
		t.Errorf("an unknown key got %d", code)
	}
}

func TestDownload(t *testing.T) {
	if body := get(t, "/download?path=2023/return.txt", t.Name()).Body.String(); body != "refund due" {
		t.Errorf("downloaded %q", body)
	}
}
