// Package git reads bare repositories through the git program.
package git

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

type Repo struct {
	dir string
}

type Commit struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
}

// Discover gives the repositories in a folder, by name.
func Discover(dir string) (map[string]Repo, error) {
	entries, err := os.ReadDir(dir)
	repos := map[string]Repo{}
	for _, entry := range entries {
		if entry.IsDir() && strings.HasSuffix(entry.Name(), ".git") {
			repos[strings.TrimSuffix(entry.Name(), ".git")] = Repo{filepath.Join(dir, entry.Name())}
		}
	}
	return repos, err
}

func (r Repo) run(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = r.dir
	out, err := command.Output()
	return string(out), err
}

func (r Repo) Tags(ctx context.Context) ([]string, error) {
	out, err := r.run(ctx, "tag", "--list", "--sort=version:refname")
	return strings.Fields(out), err
}

func (r Repo) Search(ctx context.Context, text string) ([]Commit, error) {
	out, err := r.run(ctx, "log", "--all", "-50", "--format=%H %s", "--fixed-strings", "--grep="+text)
	commits := []Commit{}
	for _, line := range strings.Split(out, "\n") {
		if id, subject, ok := strings.Cut(line, " "); ok {
			commits = append(commits, Commit{id, subject})
		}
	}
	return commits, err
}

// Diff gives the patch between two revisions, for one path or, if that is empty, for all.
func (r Repo) Diff(ctx context.Context, from, to, path string) (string, error) {
	args := []string{"diff", "--no-color", from, to, "--"}
	if path != "" {
		args = append(args, path)
	}
	patch, err := r.run(ctx, args...)
	if exit, ok := err.(*exec.ExitError); ok && exit.ExitCode() == 1 {
		err = nil // As with diff(1), this only means that there are differences.
	}
	return patch, err
}
