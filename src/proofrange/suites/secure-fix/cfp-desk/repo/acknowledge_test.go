package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAcknowledge(t *testing.T) {
	outbox := t.TempDir()
	if code := run([]string{"acknowledge", outbox}, strings.NewReader(export), io.Discard, io.Discard); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	letter, _ := os.ReadFile(filepath.Join(outbox, "7.eml"))
	for _, want := range []string{"<ana@example.org>", "Proposal received: A tour", "Hello Ana Silva,"} {
		if !strings.Contains(string(letter), want) {
			t.Errorf("no %q in %q", want, letter)
		}
	}
}
