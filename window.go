//go:build !headless

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/ui"
)

var errNoDisplay = errors.New("there is no display to open the window on; `trustbench --help` lists the commands")

func openWindow(ctx context.Context, env *action.Env, file string) (err error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" &&
		os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errNoDisplay
	}
	// Where the display does not answer, as after an SSH login has ended, Fyne's driver panics.
	defer func() {
		if cause := recover(); strings.HasPrefix(fmt.Sprint(cause), "NotInitialized:") {
			err = errNoDisplay
		} else if cause != nil {
			panic(cause)
		}
	}()
	app.SetMetadata(ui.Metadata())
	application := app.NewWithID(ui.Metadata().ID)
	application.SetIcon(fyne.NewStaticResource("trustbench.png", assets.Icon()))
	shell := ui.NewShell(application, env)
	defer shell.Close()
	defer context.AfterFunc(ctx, func() { fyne.Do(application.Quit) })()
	shell.Start(file)
	savePreferences := takeStopHook(application)
	application.Run()
	savePreferences()
	return nil
}

// takeStopHook takes from Fyne what it does once it has stopped, which is to save the preferences.
// Fyne 2.8 sends that to its main loop as the loop ends, and now and then waits for it for ever.
func takeStopHook(application fyne.App) func() {
	lifecycle := application.Lifecycle().(interface {
		OnStopped() func()
		SetOnStoppedHookExecuted(func())
	})
	hook := lifecycle.OnStopped()
	lifecycle.SetOnStoppedHookExecuted(nil)
	return hook
}
