package desk_test

import (
	"context"
	"errors"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestSayingNoToAJobStopsItWithoutAnError(t *testing.T) {
	d := desktest.New(t)
	var ended error
	d.Work("Drilling", func(_ context.Context, env *action.Env) error {
		if !env.Confirm("Go on?") {
			return errors.New("add --yes to agree")
		}
		return nil
	}, func(err error) { ended = err })
	d.Until(func() bool { return d.Window.Canvas().Focused() != nil })
	d.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if d.Settle(); !errors.Is(ended, context.Canceled) || len(d.Errors) > 0 {
		t.Errorf("it ended with %v; errors shown: %v", ended, d.Errors)
	}
}
