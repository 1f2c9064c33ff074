package files

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/provenance"
)

// prepare makes the sample unless it is there, and records a history for it unless the ledger has one.
func (s sandbox) prepare(ctx context.Context, env *action.Env) error {
	if _, err := env.Files.Lstat(s.first()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := s.create(env.Files); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // half a history would stay for good
	if known, err := dnacmd.OpenLedger(env, s.first()).Latest(ctx, s.first()); err != nil || len(known) > 0 {
		return nil //nolint:nilerr // the listing tells what is wrong with the ledger
	}
	return s.recordHistory(ctx, env)
}

// recordHistory takes rainfall.csv through two drafts to its present text, cuts a
// fragment from the second, and merges the readings into the week's report.
func (s sandbox) recordHistory(ctx context.Context, env *action.Env) error {
	const (
		firstDraft  = "date,mm\n2024-03-04,0.0\n2024-03-05,42\n2024-03-06,11.8\n"
		secondDraft = firstDraft + "2024-03-07,2.6\n"
	)
	at := func(name string) string { return filepath.Join(s.first(), filepath.FromSlash(name)) }
	rainfall := at("readings/rainfall.csv")
	present, err := sampleFiles.ReadFile("sample/readings/rainfall.csv")
	if err != nil {
		return err
	}
	record := func(path string, parents ...string) error {
		a := command.New[dnacmd.Record]()
		a.Paths, a.From = []string{path}, parents
		_, err := a.Run(ctx, env)
		return errors.Join(err, s.keepTexts(env.Files))
	}
	revise := func(text string) error {
		to := alteration{later: 24 * time.Hour, content: func([]byte) []byte { return []byte(text) }}
		if err := s.alter(env.Files, rainfall, to); err != nil {
			return err
		}
		return record(at("readings"))
	}
	midweek := provenance.LineRange{First: 4, Last: 5}
	extract := dnacmd.Extract{File: rainfall, Lines: midweek, Out: at("reports/midweek.csv")}
	for _, step := range []func() error{
		func() error { return revise(firstDraft) },
		func() error { return revise(secondDraft) },
		func() error { _, err := extract.Run(ctx, env); return err },
		func() error { return revise(string(present)) },
		func() error { return record(at("reports/week-10.txt"), rainfall, at("readings/wind.csv")) },
		func() error { return record(s.first()) },
		func() error { return s.makeCopy(ctx, env) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// makeCopy gives the sample a known copy, from which a flipped bit can be repaired.
func (s sandbox) makeCopy(ctx context.Context, env *action.Env) error {
	disk := filepath.Join(string(s), "USB disk")
	if err := env.Files.MkdirAll(disk, 0o700); err != nil {
		return err
	}
	if _, err := dnacmd.OpenLedger(env, s.first(), disk).AddReplica(ctx, s.first(), disk, ""); err != nil {
		return err
	}
	_, err := (&dnacmd.Repair{Paths: []string{disk}}).Run(ctx, env)
	return err
}
