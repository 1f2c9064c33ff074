package editor

import (
	"context"
	"fmt"
	"io"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk"
)

func (s *Saver) export(extension string) {
	s.desk.ChooseTarget("Export the network", s.suggestedName(extension), s.exportTo)
}

// exportTo writes a copy of what is on show.
func (s *Saver) exportTo(target string) {
	s.unlessLosing(target, func(target string) {
		if netcmd.IsPicture(target) {
			s.drawTo(target)
		} else {
			s.convertTo(target)
		}
	})
}

func (s *Saver) convertTo(target string) {
	doc := s.editor.doc
	s.WithSnapshot(s.editor.Graph(), func(path string) {
		convert := command.New[netcmd.Convert]()
		convert.File, convert.Out, convert.Force = path, target, true
		desk.RunAside(s.desk, nil, convert, func(done desk.Done[*netcmd.ConvertResult]) {
			if done.Err == nil {
				s.replaced(doc, target)
				s.desk.Status(withAdvice(done.Value.View().Sentence, done.Value))
			}
		})
	})
}

// drawTo writes a figure of what is on show, with its view, its colours and any vote.
func (s *Saver) drawTo(target string) {
	figure := s.editor.view.Figure()
	s.desk.Work("Drawing the network", func(_ context.Context, env *action.Env) error {
		return files.Save(env.Files, target, files.SaveOptions{Overwrite: true}, func(w io.Writer) error {
			return netcmd.WriteFigure(target, w, figure)
		})
	}, func(err error) {
		if err == nil {
			s.desk.Status(fmt.Sprintf("Saved %s.", target))
		}
	})
}
