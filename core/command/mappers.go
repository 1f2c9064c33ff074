package command

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/alecthomas/kong"
)

// keepBytes replaces kong's own mapper, which passes a string through JSON and
// so spoils a file name that is not UTF-8.
func keepBytes(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// decimal replaces kong's own mapper, which reads 0100 as octal.
func decimal(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("number")
	if err != nil {
		return err
	}
	if target.CanUint() {
		n, err := strconv.ParseUint(token.String(), 10, target.Type().Bits())
		if err != nil {
			return fmt.Errorf("%q is not a whole number from 0 up", token)
		}
		target.SetUint(n)
		return nil
	}
	n, err := strconv.ParseInt(token.String(), 10, target.Type().Bits())
	if err != nil {
		return fmt.Errorf("%q is not a whole number", token)
	}
	target.SetInt(n)
	return nil
}
