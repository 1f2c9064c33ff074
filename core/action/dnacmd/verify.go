package dnacmd

import (
	"context"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/provenance"
)

// Verify is dna verify.
type Verify struct {
	Paths  []string          `arg:"" name:"path" sep:"none" help:"Files or folders."`
	Scheme provenance.Scheme `enum:"signed,paper" default:"signed" help:"With paper, also pass chains of the paper's scheme, as consistent and no more."`
}

// Verified is the result of dna verify.
type Verified struct {
	OK         bool      `json:"ok"`
	Intact     int       `json:"intact"`
	Consistent int       `json:"consistent"` // those of the intact files that have the paper's DNA
	Bytes      int64     `json:"bytes"`
	Ignored    int       `json:"ignored"`
	Skipped    int       `json:"skipped"`
	Problems   []Problem `json:"problems"`

	Scope Scope `json:"-"`
}

// Run implements [action.Action].
func (v *Verify) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	options := provenance.VerifyOptions{Scheme: v.Scheme, Progress: progress(env, "Verifying")}
	found, err := OpenLedger(env, v.Paths...).Verify(ctx, v.Paths, options)
	if err != nil {
		return nil, err
	}
	return &Verified{
		OK: found.OK(), Intact: found.Intact, Consistent: found.Consistent, Bytes: found.Bytes,
		Ignored: found.Ignored, Skipped: found.Skipped, Problems: problemsOf(found.Problems),
		Scope: resolve(env, v.Paths),
	}, nil
}

// View implements [action.Result].
func (v *Verified) View() action.View {
	var notes []string
	if v.Intact > 0 {
		notes = append(notes, "Read "+humanize.IBytes(uint64(v.Bytes))+" that match, and checked every record back to its root.")
	}
	if v.Consistent > 0 {
		notes = append(notes, "Anyone can compute the paper's DNA, so a consistent chain may still be forged.")
	}
	return action.View{
		Sentence: v.sentence(),
		Failed:   !v.OK,
		Notes:    append(notes, leftOut(v.Ignored, v.Skipped)...),
		Tables:   []action.Table{problemTable(v.Scope, v.Problems)},
	}
}

func (v *Verified) sentence() string {
	signed := v.Intact - v.Consistent
	passed := filesAre(signed) + " intact"
	switch {
	case v.Intact == 0:
		passed = "no file passed"
	case signed == 0:
		passed = filesAre(v.Consistent) + " consistent with the paper's DNA"
	case v.Consistent > 0:
		passed += " and " + action.Figure(v.Consistent) + " consistent with the paper's DNA"
	}
	switch {
	case len(v.Problems) > 0:
		return summarise(v.Problems) + "; " + passed + "."
	case v.Consistent == 0 && signed > 1:
		return "All " + passed + "."
	}
	return passed + "."
}

func filesAre(n int) string {
	if n == 1 {
		return "1 file is"
	}
	return action.Count(n, "file") + " are"
}
