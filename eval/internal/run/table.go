package run

import (
	"sort"

	"github.com/houserule-lang/houserule/eval/internal/ir"
	"github.com/houserule-lang/houserule/internal/fault"
	"github.com/houserule-lang/houserule/internal/value"
)

// cell compiles a table of constants of any type.
func (c *compiler) cell(n *ir.Node) valueFn {
	table, keyed := n.Table, c.number(n.Args[0])
	return func(m *Machine) value.Value {
		key := m.follow(keyed)
		m.at = n
		return table.Cells[search(table, key)]
	}
}

// search returns which of a table's values a key has.
func search(table *ir.Table, key int64) int {
	if row := table.Indexed(key); row >= 0 {
		return row
	}
	i := sort.Search(len(table.Rows), func(i int) bool { return table.Rows[i].High >= key })
	switch {
	case i < len(table.Rows) && table.Rows[i].Has(key):
		return table.Rows[i].Value
	case table.Otherwise >= 0:
		return table.Otherwise
	}
	panic(fault.New("%s has nothing for %s", table.Name, value.Literal(table.Key, value.Value{N: key})).
		Fix("%s", table.Hint).ByCaller())
}
