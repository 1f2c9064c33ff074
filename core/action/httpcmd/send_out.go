package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
)

// sendAndSave sends only once the file can be made, so that a wrong name does not
// cost the answer to a request that has run. Only a whole, successful answer is
// saved: a refusal must not replace a good file.
func (s *Send) sendAndSave(ctx context.Context, env *action.Env) (delivery *Delivery, err error) {
	err = files.Save(env.Files, s.Out, files.SaveOptions{Overwrite: s.Force}, func(w io.Writer) (err error) {
		if delivery, err = s.send(ctx, env); err != nil {
			return err
		}
		switch first := delivery.Responses[0]; {
		case first.Status >= http.StatusMultipleChoices:
			return fmt.Errorf("the server answered %s", first.Outcome())
		case first.Truncated:
			return errors.New("the response was too long to keep")
		default:
			_, err = io.WriteString(w, first.Body)
			return err
		}
	})
	switch {
	case delivery == nil:
		return nil, err
	case err != nil:
		delivery.NotSaved = err.Error()
	default:
		delivery.Saved = s.Out
	}
	return delivery, nil
}
