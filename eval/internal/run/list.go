package run

import (
	"slices"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/value"
)

func (c *compiler) list(n *ir.Node) valueFn {
	parts := c.values(n.Args)
	return func(m *Machine) value.Value {
		m.at = n
		items := m.Room(len(parts))
		for i, part := range parts {
			items[i] = part(m)
		}
		m.at = n
		return m.NewList(items)
	}
}

// loop is the part of a comprehension that goes through its list.
type loop struct {
	node *ir.Node
	list valueFn
	when *step // nil for every item
	cost int
}

func (c *compiler) loop(each *ir.Node) *loop {
	l := &loop{node: each, list: c.value(each.Args[0]), cost: cost(int(each.Args[1].Size + each.Args[2].Size))}
	if when := each.Args[1]; when.Op != ir.Const || when.Value.N == 0 {
		l.when = c.number(when)
	}
	return l
}

// bind starts the turn of an item.
func (l *loop) bind(m *Machine, item value.Value) {
	m.at = l.node
	m.Charge(l.cost)
	m.stack[m.base+l.node.Slot] = item
}

// takes starts the turn of an item, and reports whether it meets the loop's condition.
func (l *loop) takes(m *Machine, item value.Value) bool {
	l.bind(m, item)
	return l.when == nil || m.follow(l.when) != 0
}

func (c *compiler) each(n *ir.Node) valueFn {
	loop, item := c.loop(n), c.value(n.Args[2])
	return func(m *Machine) value.Value {
		from := loop.list(m).Items()
		m.at = n
		items := m.Room(len(from))[:0]
		for _, member := range from {
			if loop.takes(m, member) {
				items = append(items, item(m))
			}
		}
		m.at = n
		return m.NewList(items)
	}
}

// fold reduces a list without making it, where the list is written out or is a comprehension.
func (c *compiler) fold(n *ir.Node, last bool) intFn {
	switch list := n.Args[0]; {
	case c.mode == forRoll:
	case overFaces(n.Fold, list):
		return c.foldFaces(n)
	case n.Rolls && (list.Op == ir.List || list.Op == ir.Each):
		return c.merge(n, last)
	}
	return c.plainFold(n)
}

func (c *compiler) plainFold(n *ir.Node) intFn {
	fold, reduce := n.Fold, c.reduce(n)
	return func(m *Machine) int64 {
		result, items := reduce(m)
		if items == 0 {
			m.at = n
			fold.NeedsItems()
		}
		return result
	}
}

func (c *compiler) reduce(n *ir.Node) func(m *Machine) (result int64, items int) {
	fold, list := n.Fold, n.Args[0]
	with := func(m *Machine, sofar, item int64) int64 {
		m.at = n
		return fold.Step(sofar, item)
	}
	switch list.Op {
	case ir.List:
		parts := make([]*step, len(list.Args))
		for i, arg := range list.Args {
			parts[i] = c.number(arg)
		}
		return func(m *Machine) (int64, int) {
			result := fold.Start()
			for _, part := range parts {
				result = with(m, result, m.follow(part))
			}
			return result, len(parts)
		}
	case ir.Each:
		loop, item := c.loop(list), c.number(list.Args[2])
		return func(m *Machine) (result int64, items int) {
			result = fold.Start()
			for _, member := range loop.list(m).Items() {
				if loop.takes(m, member) {
					result = with(m, result, m.follow(item))
					items++
				}
			}
			return result, items
		}
	}
	made := c.value(list)
	return func(m *Machine) (int64, int) {
		result, items := fold.Start(), made(m).Items()
		m.Charge(len(items))
		for _, item := range items {
			result = with(m, result, item.N)
		}
		return result, len(items)
	}
}

// among is "in" for names and numbers.
func (c *compiler) among(n *ir.Node, e exit) *step {
	item, list := n.Args[0], n.Args[1]
	if set := list.Value.Set(); set != 0 {
		return c.into(item, to(&step{op: among, detail: &detail{set: set}, exit: e}))
	}
	sought, made := c.number(item), c.value(list)
	general := func(m *Machine) int64 {
		wanted := m.follow(sought)
		items := made(m).Items()
		m.Charge(len(items) / 8)
		return value.Bool(slices.ContainsFunc(items, func(item value.Value) bool { return item.N == wanted })).N
	}
	if leaf, ok := c.leaf(item); ok && list.Op == ir.Field {
		if field, own := ownField(list); own {
			return (&step{op: amongField, index: int32(field), a: leaf, exit: e}).orElse(general)
		}
	}
	return e.calling(general)
}
