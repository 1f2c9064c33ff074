package dnacmd

import (
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/provenance"
)

func TestEachResultStatesItsVerdictAndNamesNoFlagInTheWindow(t *testing.T) {
	scope, passes, fails := Scope{"data"}, Forgery{OK: true}, Forgery{Problems: []Problem{{Kind: provenance.Forged}}}
	problems := func(kinds ...provenance.ProblemKind) (all []Problem) {
		for _, kind := range kinds {
			all = append(all, Problem{Kind: kind})
		}
		return all
	}
	unstated := findingOf(provenance.Finding{Problem: provenance.Problem{Kind: provenance.Unstated}, Field: "why"})
	for want, results := range map[view.Verdict][]action.Result{
		view.None: {
			&Recorded{Scope: scope}, &Attached{Sampled: 2, Matched: 2}, &OwnKey{}, &Signers{},
			&Exported{Format: FormatSidecar}, &Exported{Format: FormatReceipt},
		},
		view.Good: {
			&Verified{Scope: scope, Intact: 2, Links: 1, Ignored: 1},
			&Verified{Scope: scope, EmptyBag: true},
			&Imported{Scope: scope, OK: true},
			&Audited{Marks: provenance.Marks{Score: 100}},
			&Forged{Scheme: provenance.Signed, Paper: passes, Signed: fails},
		},
		view.Open: {
			&Verified{Scope: scope},
			&Verified{Scope: scope, Intact: 2, Unlisted: true},
			&Verified{Scope: scope, Intact: 2, Recent: 1},
			&Verified{Scope: scope, Intact: 2, Skipped: 1},
			&Verified{Scope: scope, Intact: 2, Consistent: 1},
			&Verified{Scope: scope, Intact: 2, Links: 1, DeadLinks: 1},
			&Verified{Scope: scope, Intact: 2, UnknownManifests: []string{"manifest-x.txt"}},
			&Verified{Scope: scope, Intact: 2, Problems: problems(provenance.New, provenance.UnknownSigner)},
			&Recorded{Scope: scope, Problems: problems(provenance.Suspect)},
			&Audited{Marks: provenance.Marks{Score: 95}, Problems: []Finding{unstated}},
			&Attached{Sampled: 2, Matched: 1},
			&Exported{Format: FormatSidecar, NoListing: "it was not recorded whole"},
		},
		view.Bad: {
			&Verified{Scope: scope, Intact: 2, Recent: 1, Problems: problems(provenance.Corrupt, provenance.New)},
			&Verified{Scope: scope, Problems: problems(provenance.Changed)},
			&Verified{Scope: scope, Problems: problems(provenance.RolledBack)},
			&Recorded{Scope: scope, Problems: problems(provenance.Missing)},
			&Imported{Scope: scope, Problems: problems(provenance.Forged)},
			&Audited{Problems: []Finding{{Problem: Problem{Kind: provenance.Corrupt}}}},
			&Forged{Scheme: provenance.Paper, Paper: passes, Signed: fails},
		},
	} {
		for _, result := range results {
			v := result.View()
			if v.Verdict != want || len(v.Basis) == 0 {
				t.Errorf("%q is %q on the basis %q, want %q", v.Sentence, v.Verdict, v.Basis, want)
			}
			if words := v.Sentence + strings.Join(v.Advice(view.Window), " "); strings.Contains(words, "--") {
				t.Errorf("the window would show %q", words)
			}
		}
	}
}

func TestOnlyTheDetailOfAFindingNamesItsFlag(t *testing.T) {
	f := findingOf(provenance.Finding{
		Problem: provenance.Problem{Detail: `"when" is not a date`}, Field: "when", Example: "2026-03", Others: 2,
	})
	if want := `"when" is not a date; record it with --when, as in 2026-03 (and likewise for 2 more)`; f.Detail != want {
		t.Errorf("the detail is %q, want %q", f.Detail, want)
	}
	if want := `"when" is not a date, as in 2026-03 (and likewise for 2 more)`; f.Summary != want {
		t.Errorf("the summary is %q, want %q", f.Summary, want)
	}
}

func TestAnActionChecksWhatTheParserWouldHave(t *testing.T) {
	ws, err := workspace.At(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	ctx, env, paths := t.Context(), action.NewEnv(ws), []string{t.TempDir()}
	refusal := func(_ action.Result, err error) error { return err }
	for want, err := range map[string]error{
		"name a file":          refusal(new(Verify).Run(ctx, env)),
		"name a file or":       refusal(new(Record).Run(ctx, env)),
		`"a" is not a scheme`:  refusal((&Verify{Paths: paths, Scheme: "a"}).Run(ctx, env)),
		`"b" is not a scheme`:  refusal((&Record{Paths: paths, Scheme: "b"}).Run(ctx, env)),
		`"c" is not a scheme`:  refusal((&Forge{Scheme: "c"}).Run(ctx, env)),
		"is not a format":      refusal(new(Export).Run(ctx, env)),
		"not a range of lines": refusal(new(Extract).Run(ctx, env)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
