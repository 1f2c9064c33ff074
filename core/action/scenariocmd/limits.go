package scenariocmd

import (
	"cmp"
	"time"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/homework"
)

// Limits is the part of a command that bounds each attempt at a task. A field that is zero means the default.
type Limits struct {
	TimeLimit   time.Duration    `placeholder:"20s" help:"How long an attempt at a task may run."`
	MemoryLimit httpcmd.ByteSize `placeholder:"1GiB" help:"How much memory it may take."`
	DiskLimit   httpcmd.ByteSize `placeholder:"256MiB" help:"How much it may write."`
}

func (l Limits) limits() homework.Limits {
	usual := homework.DefaultLimits()
	return homework.Limits{
		Time:   cmp.Or(l.TimeLimit, usual.Time),
		Memory: cmp.Or(int64(l.MemoryLimit), usual.Memory),
		Disk:   cmp.Or(int64(l.DiskLimit), usual.Disk),
	}
}
