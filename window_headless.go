//go:build headless

package main

import (
	"context"
	"errors"

	"github.com/trustbench/trustbench/core/action"
)

func openWindow(context.Context, *action.Env, string) error {
	return errors.New("this build has no window; `trustbench --help` lists the commands")
}
