package editor

import (
	"context"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
)

func (s *Saver) export(extension string) {
	s.desk.ChooseTarget("Export the network", s.suggestedName(extension), s.exportTo)
}

// exportTo writes a copy of what is on show.
func (s *Saver) exportTo(target string) {
	s.unlessLosing(target, func(target string) {
		if g := s.editor.Graph(); netcmd.IsPicture(target) && g.Placed() < g.Len() {
			s.drawTo(target)
		} else {
			s.convertTo(target)
		}
	})
}

func (s *Saver) convertTo(target string) {
	doc := s.editor.doc
	s.withSnapshot(func(path string) {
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

// drawTo writes a picture with the made-up positions that are on show. No file
// holds those, so net convert would make up others.
func (s *Saver) drawTo(target string) {
	g := s.editor.Graph()
	s.desk.Work("Drawing the network", func(ctx context.Context, env *action.Env) error {
		return writeFile(ctx, env, target, g)
	}, func(err error) {
		if err == nil {
			s.desk.Status(fmt.Sprintf("Saved %s.", target))
		}
	})
}
