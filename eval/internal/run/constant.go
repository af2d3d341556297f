package run

import (
	"context"
	"sync"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/budget"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// foldSteps is the budget for folding one constant. Larger ones are left to each roll, which
// pays for them, so that compiling is never more work than reading the tree a few times.
const foldSteps = 128

func foldable(n *ir.Node) bool {
	switch n.Op {
	case ir.Switch, ir.Not, ir.Compare, ir.Add, ir.Sub, ir.Mul, ir.Apply, ir.List, ir.Fold, ir.Text:
		return !n.Rolls && !n.Volatile && (n.Op != ir.Switch || n.Table.Cells != nil)
	}
	return false
}

// foldLimits are so tight that what folds under them is within any host's limits that leave the
// language usable. What does not fold is tried again at each roll, under the real ones.
var foldLimits = budget.Limits{Steps: foldSteps, Sides: 1, TextBytes: 64, ListItems: 24}

var (
	foldRollsNothing = &Refusal{}
	folders          = sync.Pool{New: func() any { return NewMachine(&foldLimits, nil) }}
)

func fold(n *ir.Node) *ir.Node {
	m := folders.Get().(*Machine)
	defer folders.Put(m)
	m.Start(context.Background(), NoSheet, foldRollsNothing)
	var v value.Value
	if fault.Catch(func() { v = new(compiler).value(n)(m).Keep() }) != nil {
		return n
	}
	return ir.Constant(n.Type, n.Span, v)
}
