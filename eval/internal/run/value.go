package run

import (
	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/dice"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// value compiles a node of any type.
func (c *compiler) value(n *ir.Node) valueFn { return c.result(n, false) }

// result compiles a node. Last is set when the node's value is that of the site around it.
func (c *compiler) result(n *ir.Node, last bool) valueFn {
	if fn := c.shared[n]; fn != nil {
		return fn
	}
	if !c.summarised(n) {
		return c.bare(n, last)
	}
	site := c.site(n)
	return func(m *Machine) value.Value { return m.summary(site, last) }
}

// bare compiles the node's own operation, with no summary around it.
func (c *compiler) bare(n *ir.Node, last bool) valueFn {
	switch n.Op {
	case ir.Broken:
		return func(*Machine) value.Value { panic(fault.Reported) }
	case ir.Const:
		constant := n.Value
		return func(*Machine) value.Value { return constant }
	case ir.Local:
		slot := n.Slot
		return func(m *Machine) value.Value { return m.stack[m.base+slot] }
	case ir.Actor:
		return func(m *Machine) value.Value { return value.Of(m.Actor) }
	case ir.Self:
		return func(m *Machine) value.Value { return m.check.Field(n.Slot) }
	case ir.Get:
		record := c.value(n.Args[0])
		return func(m *Machine) value.Value { return m.Field(record(m).Record(), n.Slot) }
	case ir.Let, ir.If, ir.Switch:
		return c.choice(n, last)
	case ir.Not, ir.Compare, ir.Add, ir.Sub, ir.Mul, ir.Total, ir.Ask, ir.Fold:
		return boxed(c.bareInto(n, toEnd, last))
	case ir.Roll:
		roll := c.roll(n)
		return func(m *Machine) value.Value { return value.Of(roll(m)) }
	case ir.Fail:
		return c.fail(n)
	case ir.Apply:
		switch first := n.Args[0]; {
		case n.Whole != nil:
			return boxed(c.bareInto(n, toEnd, last))
		case c.mode == forRoll:
		case n.Role == ir.Item && first.Role == ir.FaceList:
			return c.rankedFace(n)
		case n.Role == ir.Reroll && first.Op == ir.Roll && !n.Args[1].Rolls:
			return c.rerolledPool(n)
		}
		return c.apply(n)
	case ir.List:
		return c.list(n)
	case ir.Each:
		return c.each(n)
	case ir.Text:
		text := c.text(n)
		return func(m *Machine) value.Value { return value.Of(string(text(m))) }
	case ir.Field:
		return c.field(n)
	case ir.Pin:
		return c.pin(n)
	case ir.Rolling:
		return c.rolling(n)
	case ir.Expected:
		return c.expected(n)
	}
	return c.call(n, last)
}

func (c *compiler) values(nodes []*ir.Node) []valueFn {
	compiled := make([]valueFn, len(nodes))
	for i, n := range nodes {
		compiled[i] = c.value(n)
	}
	return compiled
}

// choice compiles a let, an if or a table.
func (c *compiler) choice(n *ir.Node, last bool) valueFn {
	switch {
	case isWhole(n.Type) && (c.mode == forRoll || !n.Rolls):
		return boxed(c.bareInto(n, toEnd, last))
	case forks(n):
		return c.forked(n, last)
	}
	return c.cell(n)
}

func (c *compiler) apply(n *ir.Node) valueFn {
	fn, args := n.Func, c.values(n.Args)
	var none value.Value
	switch len(args) {
	case 1:
		first := args[0]
		return func(m *Machine) value.Value {
			a := first(m)
			m.at = n
			return fn(&m.Env, a, none, none)
		}
	case 2:
		first, second := args[0], args[1]
		return func(m *Machine) value.Value {
			a, b := first(m), second(m)
			m.at = n
			return fn(&m.Env, a, b, none)
		}
	}
	first, second, third := args[0], args[1], args[2]
	return func(m *Machine) value.Value {
		a, b, c := first(m), second(m), third(m)
		m.at = n
		return fn(&m.Env, a, b, c)
	}
}

func (c *compiler) fail(n *ir.Node) valueFn {
	message := c.value(n.Args[0])
	return func(m *Machine) value.Value {
		const longest = 1000
		text := []rune(message(m).Text())
		m.at = n
		panic(fault.New("%s", string(text[:min(len(text), longest)])).ByCaller())
	}
}

// text compiles a text into bytes that last until the next text is made.
func (c *compiler) text(n *ir.Node) func(m *Machine) []byte {
	parts := c.values(n.Args)
	return func(m *Machine) []byte {
		values := m.Room(len(parts))
		for i, part := range parts {
			values[i] = part(m)
		}
		m.at, m.text = n, m.text[:0]
		for i, v := range values {
			m.Charge(v.Size())
			m.text = value.AppendText(m.text, n.Args[i].Type, v, m.Limits.TextBytes)
			m.Text(len(m.text))
		}
		m.Charge(len(m.text) / 16)
		return m.text
	}
}

func (c *compiler) rolling(n *ir.Node) valueFn {
	body := c.value(n.Args[0])
	return func(m *Machine) value.Value {
		if m.Replaying {
			return body(m)
		}
		script := &dice.Script{Faces: n.Faces, Else: m.Source}
		m.Source = script
		v := body(m)
		m.Source, m.at = script.Else, n
		script.Finish()
		return v
	}
}

func (c *compiler) expected(n *ir.Node) valueFn {
	mode := c.mode
	c.mode = oddsMode(n)
	site := c.site(n.Args[0])
	c.mode = mode
	return func(m *Machine) value.Value {
		if m.at = n; m.Odds != nil {
			site.Inputs(m, m.expose)
		}
		return value.FromRat(m.Mean(m, site))
	}
}

// expose reads all of a value, so that the odds under way hide none of it from the odds within them.
func (m *Machine) expose(v value.Value) {
	switch ref := v.Ref.(type) {
	case *dice.Roll:
		ref.Faces()
	case *value.List:
		for _, item := range ref.Items {
			m.expose(item)
		}
	case *value.Record:
		for field := range value.FirstShow + len(ref.Shows) {
			m.expose(m.Field(ref, field))
		}
	}
}
