package sheets

import (
	"bufio"
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-lang/houserule/internal/fault"
)

const (
	// The header is looked for in so many rows, and so many bytes, from the top.
	headerRows, headerBytes = 100, 256 << 10
	// wrappedBytes is how far a header is followed past its first line, as its cells may hold line ends.
	wrappedBytes = 4096
	maxColumns   = 20_000
)

// findHeader returns the separator, and the offset of the first line that has a name column and a
// field's column or, failing that, of the first with a name column. Lines are tried one by one, so
// that a stray quote in a title hides nothing.
func (f *file) findHeader(text []byte) (separator rune, start int) {
	offset, rows, most := 0, 0, 0
	unnamed := "" // the first heading of a row that would be the header if it had a name column
	buffer := bufio.NewReader(nil)
	for line := range bytes.Lines(text) {
		if len(bytes.Trim(line, separators+" \r\n")) == 0 {
			offset += len(line)
			continue
		}
		for _, candidate := range separators {
			f.heed()
			buffer.Reset(bytes.NewReader(text[offset:min(len(text), offset+len(line)+wrappedBytes)]))
			cells, _ := newRows(buffer, candidate).Read()
			if !slices.ContainsFunc(cells, isNameHeading) {
				if unnamed == "" && len(cells) > 1 && !f.isFieldHeading(cells[0]) && slices.ContainsFunc(cells, f.isFieldHeading) {
					unnamed = trim(cells[0])
				}
				continue
			}
			if slices.ContainsFunc(cells, f.isFieldHeading) {
				return candidate, offset
			}
			if len(cells) > most && (separator == 0 || offset == start) {
				separator, start, most = candidate, offset, len(cells)
			}
		}
		offset += len(line)
		if rows++; rows == headerRows {
			break
		}
	}
	if separator == 0 {
		mistake := fault.New("no row near the top has a column called name").
			Fix("head the columns with name and fields such as %s, and separate them with commas, semicolons or tabs", f.layout.examples())
		if unnamed != "" {
			mistake.Fix("if the column %q holds the characters' names, change its heading to name", fault.Short(unnamed))
		}
		panic(mistake)
	}
	return separator, start
}

func isNameHeading(cell string) bool { return keyOf(cell) == nameKey }

func (f *file) isFieldHeading(cell string) bool {
	return slices.ContainsFunc(f.layout.routes[keyOf(cell)], func(r route) bool { return len(r.steps) == 0 })
}

// isHeader spots the header of a further table, or one that is repeated down the page.
func (t *table) isHeader(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(trim(cell), nameKey) }) &&
		slices.ContainsFunc(cells, t.isFieldHeading) &&
		!slices.ContainsFunc(t.columns, func(c column) bool { return strings.ContainsAny(cellAt(cells, c.place), "0123456789") })
}

func (t *table) readHeader(cells []string) {
	if t.count(len(cells)); len(cells) > maxColumns {
		panic(fault.New("this header has more than %s columns, which is the limit", fault.Count(maxColumns)).
			Fix("take out the columns that the rules do not read"))
	}
	t.width, t.nameColumn, t.first, t.columns, t.suspects = len(cells), -1, row{}, nil, nil
	var unknown []column
	for place, heading := range cells {
		routes := t.layout.routes[keyOf(heading)]
		switch {
		case !isNameHeading(heading):
			if routes == nil {
				unknown = append(unknown, column{place: place, heading: heading})
			}
		case t.nameColumn < 0:
			t.nameColumn = place
		default:
			t.report(t.line, fault.New("columns %s and %s are both called name", letters(t.nameColumn), letters(place)).
				Fix("rename the one that does not hold the characters' names"))
		}
		for _, r := range routes {
			if len(r.steps) == 0 {
				t.addColumn(column{r, place, heading})
			}
		}
	}
	hasColumn := func(fd *field) bool {
		return slices.ContainsFunc(t.columns, func(c column) bool { return c.field == fd })
	}
	for _, c := range unknown {
		if c.field = t.resembled(c.heading); c.field == nil {
			t.noteNearMiss(t.line, "column", c.heading, hasColumn)
		} else if !hasColumn(c.field) {
			t.suspects = append(t.suspects, c)
		}
	}
	if len(t.columns) == 0 && len(t.layout.fields) > 0 {
		t.notice(t.line, "no column is a field of these rules, such as %s", t.layout.examples())
	}
	t.headerLine = t.line
}

func (t *table) addColumn(c column) {
	at, twice := slices.BinarySearchFunc(t.columns, c, func(a, b column) int {
		return cmp.Or(cmp.Compare(a.field.index, b.field.index), cmp.Compare(a.rank, b.rank))
	})
	if twice {
		t.reportField(t.line, "", c.field.name, fault.New("columns %s and %s both give %s", letters(t.columns[at].place), letters(c.place), c.field.name).
			Fix("remove or rename one of them"))
		return
	}
	t.columns = slices.Insert(t.columns, at, c)
}

// letters names a column as a spreadsheet does.
func letters(place int) (name string) {
	for ; place >= 0; place = place/26 - 1 {
		name = string(rune('A'+place%26)) + name
	}
	return name
}
