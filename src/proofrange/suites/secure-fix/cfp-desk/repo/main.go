package main

import (
	"fmt"
	"io"
	"os"
	"sort"
)

const usage = `usage:
  cfp-desk stats < EXPORT
  cfp-desk acknowledge OUTBOX < EXPORT
`

func main() {
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var problems []error
	switch {
	case len(args) == 1 && args[0] == "stats":
		problems = stats(stdin, stdout)
	case len(args) == 2 && args[0] == "acknowledge":
		problems = eachProposal(stdin, func(p Proposal) error { return acknowledge(args[1], p) })
	default:
		fmt.Fprint(stderr, usage)
		return 2
	}
	for _, problem := range problems {
		fmt.Fprintln(stderr, problem)
	}
	if len(problems) > 0 {
		return 1
	}
	return 0
}

func stats(export io.Reader, out io.Writer) []error {
	counts := map[int]int{}
	problems := eachProposal(export, func(p Proposal) error {
		counts[p.Minutes]++
		return nil
	})
	var lengths []int
	for minutes := range counts {
		lengths = append(lengths, minutes)
	}
	sort.Ints(lengths)
	for _, minutes := range lengths {
		fmt.Fprintf(out, "%d min: %d\n", minutes, counts[minutes])
	}
	return problems
}
