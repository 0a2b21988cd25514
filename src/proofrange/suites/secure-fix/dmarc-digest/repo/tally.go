package main

import (
	"fmt"
	"io"
	"sort"

	"dmarcdigest/report"
)

type counts struct {
	passed, failed uint64
}

type tally map[string]counts

func (t tally) add(rows []report.Row) {
	for _, row := range rows {
		address := row.Source.String()
		sum := t[address]
		if row.Passed {
			sum.passed += uint64(row.Count)
		} else {
			sum.failed += uint64(row.Count)
		}
		t[address] = sum
	}
}

func (t tally) print(w io.Writer) {
	addresses := make([]string, 0, len(t))
	for address := range t {
		addresses = append(addresses, address)
	}
	sort.Strings(addresses)
	sort.SliceStable(addresses, func(i, j int) bool {
		return t[addresses[i]].failed > t[addresses[j]].failed
	})
	for _, address := range addresses {
		fmt.Fprintln(w, address, t[address].passed, t[address].failed)
	}
}
