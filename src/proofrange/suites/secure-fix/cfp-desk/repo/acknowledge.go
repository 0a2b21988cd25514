package main

import (
	"fmt"
	"net/mail"
	"os"
	"path/filepath"
)

const thanks = `Hello %s,

Thank you for your proposal, which has the number #%d. The committee will write
to you within three weeks of the deadline.
`

func acknowledge(outbox string, p Proposal) error {
	if err := os.MkdirAll(outbox, 0o750); err != nil {
		return err
	}
	letter := message{
		to:      mail.Address{Name: p.Name, Address: p.Email},
		subject: "Proposal received: " + p.Title,
		body:    fmt.Sprintf(thanks, p.Name, p.ID),
	}
	return os.WriteFile(filepath.Join(outbox, fmt.Sprintf("%d.eml", p.ID)), letter.bytes(), 0o640)
}
