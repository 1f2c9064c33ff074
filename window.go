//go:build !headless

package main

import (
	"context"
	"errors"
	"os"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/ui"
)

func openWindow(ctx context.Context, env *action.Env, file string) error {
	// Fyne's driver panics where there is no display.
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display to open the window on; `trustbench --help` lists the commands")
	}
	app.SetMetadata(ui.Metadata())
	application := app.NewWithID(ui.Metadata().ID)
	application.SetIcon(fyne.NewStaticResource("trustbench.png", assets.Icon()))
	shell := ui.NewShell(application, env)
	defer shell.Close()
	defer context.AfterFunc(ctx, func() { fyne.Do(application.Quit) })()
	shell.Start(file)
	application.Run()
	return nil
}
