package files

import (
	"context"
	"errors"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
)

// A listing is what the ledger has to show for a scope.
type listing struct {
	tree     *tree
	tracked  []string // the workspace's tracked folders
	signers  stage.Signers
	standing *dnacmd.Standing
	fresh    bool    // nothing in the scope has been recorded
	preview  finding // the files that the scope held when it was last fresh
	broken   *provenance.BrokenError
}

// list reads the ledger, which takes long if it is large. seen is the last
// listing's preview, and also holds versions that may be no file's latest.
func list(
	ctx context.Context, env *action.Env, scope dnacmd.Scope, seen finding, found findings, also ...*provenance.Version,
) (listing, error) {
	root := rootOf(env, scope)
	ledger := dnacmd.OpenLedger(env, scope...)
	versions, err := ledger.Latest(ctx, root)
	if broken, ok := errors.AsType[*provenance.BrokenError](err); ok {
		fault := finding{scope: dnacmd.Scope{root}, marks: map[string]mark{
			root: {state: state(broken.Kind), detail: broken.Error()},
		}}
		return listing{tree: newTree(root, nil, findings{fault}), standing: new(dnacmd.Standing), broken: broken}, nil
	}
	if err != nil {
		return listing{}, err
	}
	if workspace := env.Workspace.Dir(); !files.Within(workspace, root) {
		versions = slices.DeleteFunc(versions, func(v *provenance.Version) bool {
			return files.Within(workspace, v.Path)
		})
	}
	versions = append(versions, also...)

	l := listing{
		fresh: !slices.ContainsFunc(versions, func(v *provenance.Version) bool { return scope.Covers(v.Path) }),
	}
	if l.fresh {
		if seen, err = preview(ctx, ledger, scope); err != nil {
			return listing{}, err
		}
	}
	l.standing, err = (&dnacmd.Status{Path: root}).Run(ctx, env)
	if errors.Is(err, provenance.ErrNotRecorded) {
		l.standing = new(dnacmd.Standing)
	} else if err != nil {
		return listing{}, err
	}
	damage := knownDamage(root, l.standing)
	l.preview, found = seen, slices.Concat(findings{seen, damage}, found, findings{found.belied(damage)})
	if env.Sandboxed() {
		others, err := unrecordedInLesson(env)
		if err != nil {
			return listing{}, err
		}
		found = append(findings{others}, found...)
	}
	l.tree = newTree(root, versions, found)
	trusted, err := ledger.Trusted()
	if err != nil {
		return listing{}, err
	}
	l.signers = stage.SignersOf(trusted)
	folders, err := ledger.Folders(ctx)
	for _, folder := range folders {
		l.tracked = append(l.tracked, folder.Path)
	}
	return l, err
}

// greeting says what the scope holds, and what to do next.
func (l listing) greeting(scope dnacmd.Scope) view.View {
	name, count := baseName(scope[0]), 0
	for _, path := range scope {
		if o := l.tree.byPath[path]; o != nil {
			count += o.files
		}
	}
	if len(scope) > 1 {
		name = "The selection of " + view.Count(len(scope), "path")
	}
	switch {
	case l.broken != nil:
		cause := view.Explain(action.WithDamageRemedy(l.broken), view.Window)
		return view.View{Verdict: view.Bad, Sentence: view.Capital(cause) + "."}
	case len(l.standing.Folders) == 0 && len(l.standing.Copies) > 0:
		return view.View{
			Sentence: name + " is a copy of " + l.standing.Copies[0].CopyOf + ". Open that to work with it.",
		}
	case l.fresh:
		return view.View{
			Sentence: name + " is not recorded yet. Press Record to sign its first version.",
			Basis:    []string{view.Count(count, "file"), "recording alters and copies none"},
		}
	}
	open := len(l.standing.Problems)
	return view.View{
		Sentence: name + ": " + view.Count(count, "file") + " on record" +
			view.When(open > 0, ", with "+view.Count(open, "problem")+" from earlier checks") + ".",
		Basis: []string{"Verify checks every byte", "Record signs what has changed"},
	}
}

// unrecordedInLesson puts all of a lesson's files in the tree, for the student to work with.
func unrecordedInLesson(env *action.Env) (finding, error) {
	paths, err := lessonPaths(env.Files, false)
	f := finding{scope: dnacmd.Scope{"."}, rest: unchecked, marks: map[string]mark{}}
	for _, path := range paths {
		f.marks[path] = mark{state: unrecorded}
	}
	return f, err
}

// rootOf returns the folder at the top of the tree: the scope, or the one around it.
func rootOf(env *action.Env, scope dnacmd.Scope) string {
	if info, err := env.Files.Lstat(scope[0]); len(scope) == 1 && (err != nil || info.IsDir()) {
		return scope[0]
	}
	return scope.Parent()
}

// preview names the files that a first Record would take. Verify finds them
// under the same rules, and reads none that has no version.
func preview(ctx context.Context, ledger *provenance.Ledger, scope dnacmd.Scope) (finding, error) {
	seen, err := ledger.Verify(ctx, scope, provenance.VerifyOptions{})
	if err != nil {
		return finding{}, err
	}
	f := finding{scope: scope, rest: unchecked, marks: make(map[string]mark, len(seen.Problems))}
	for _, p := range seen.Problems {
		f.marks[p.Path] = mark{state: state(p.Kind), detail: p.Detail}
		if p.Kind == provenance.New {
			f.marks[p.Path] = mark{state: unrecorded, folder: p.EmptyFolder}
		}
	}
	return f, nil
}
