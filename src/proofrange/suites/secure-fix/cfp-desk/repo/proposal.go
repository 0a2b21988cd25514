package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/mail"
	"strings"
)

// A Proposal is one line of the site's export.
type Proposal struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Email   string `json:"email"`
	Title   string `json:"title"`
	Minutes int    `json:"minutes"`
}

func parseProposal(line []byte) (Proposal, error) {
	var p Proposal
	if err := json.Unmarshal(line, &p); err != nil {
		return p, errors.New("not a proposal")
	}
	p.Name, p.Title = strings.TrimSpace(p.Name), strings.TrimSpace(p.Title)
	if p.ID < 1 || p.Minutes < 1 || p.Name == "" || p.Title == "" {
		return p, errors.New("a field is missing")
	}
	if len(p.Name) > 200 || len(p.Title) > 300 {
		return p, errors.New("a field is too long")
	}
	if address, err := mail.ParseAddress(p.Email); err != nil || address.Address != p.Email {
		return p, errors.New("the address is not valid")
	}
	return p, nil
}

// eachProposal visits the usable lines of an export, and gives the problems with the others.
func eachProposal(export io.Reader, visit func(Proposal) error) (problems []error) {
	lines := bufio.NewReader(export)
	for number := 1; ; number++ {
		line, readErr := lines.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			p, err := parseProposal(line)
			if err == nil {
				err = visit(p)
			}
			if err != nil {
				problems = append(problems, fmt.Errorf("line %d: %w", number, err))
			}
		}
		if readErr == io.EOF {
			return problems
		} else if readErr != nil {
			return append(problems, readErr)
		}
	}
}
