package storage

import (
	"errors"
	"flag"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestFlag(t *testing.T) {
	var status Status
	var perm Perm
	var color Color
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&status, "status", "")
	flags.Var(&perm, "perm", "")
	flags.TextVar(&color, "color", Color(0), "")
	must(t, flags.Parse([]string{"-status", "started", "-perm", "all", "-color", "blue"}))
	expect(t, status, StatusInProgress)
	expect(t, perm, PermRead|PermWrite)
	expect(t, color, ColorBlue)

	err := flags.Parse([]string{"-status="})
	if err == nil {
		t.Error("an empty status is accepted")
	}
	expect(t, status, StatusInProgress)
}

func TestPflag(t *testing.T) {
	status, perm := StatusNew, PermRead
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Var(&status, "status", "where it stands")
	flags.VarP(&perm, "perm", "p", "who may")
	help := strings.Join(strings.Fields(flags.FlagUsages()), " ")
	expect(t, help, "-p, --perm Perm who may (default read) --status Status where it stands (default new)")
	must(t, flags.Parse([]string{"--status=In progress", "-p", "write"}))
	expect(t, status, StatusInProgress)
	expect(t, perm, PermWrite)

	err := flags.Parse([]string{"--status=dnoe"})
	expect(t, errors.Is(err, ErrInvalidStatus), true)
	const want = `unknown Status "dnoe" (choose from new, in_progress, done); did you mean "done"?`
	expect(t, errors.Unwrap(err).Error(), want)
	expect(t, status, StatusInProgress)
}

func TestSpellings(t *testing.T) {
	expect(t, slices.Collect(StatusInProgress.Spellings()), []string{"in_progress", "started"})
	for typed, want := range map[string]Status{"NEW": StatusNew, "startde": StatusInProgress, "closed": 0, "": 0} {
		got, ok := SuggestStatus(typed)
		if got != want || ok != (want != 0) {
			t.Errorf("SuggestStatus(%q) = %v, %t; want %v", typed, got, ok, want)
		}
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	var status Status
	var perm Perm
	text := []byte("In progress")
	allocations := testing.AllocsPerRun(10, func() {
		must(t, status.UnmarshalText(text))
		status, _ = ParseStatus("started")
		status, _ = SuggestStatus("dnoe")
		perm, _ = ParsePerm("read | 0x80")
		perm, _ = LookupPerm("all")
	})
	expect(t, allocations, 0)
	expect(t, status, StatusDone)
	expect(t, perm, PermAll)
}
