// Package fault carries a mistake found while evaluating up to whoever started the evaluation.
//
// Compiled code returns bare numbers, so a fault travels as a panic. Every entry
// point recovers it; none reaches a host.
package fault

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/houserule-lang/houserule/lang"
)

// Fault is a mistake in rules or data. Its place is filled in by the evaluator when it has none.
type Fault struct {
	lang.Span
	Message, Hint string
	// Caller is set when the mistake lies with the input line, not with the rule that noticed it.
	Caller bool
	// Cause is the error behind the fault: a context's, or a host function's.
	Cause error
}

// Reported is the fault of evaluating something whose mistake has been reported already.
var Reported = New("this has a mistake in it")

// New makes a fault, to be passed to panic.
func New(format string, args ...any) *Fault {
	return &Fault{Message: fmt.Sprintf(format, args...)}
}

// Fix adds the way to mend the mistake.
func (f *Fault) Fix(format string, args ...any) *Fault {
	f.Hint = fmt.Sprintf(format, args...)
	return f
}

// ByCaller lays the mistake at the input line.
func (f *Fault) ByCaller() *Fault {
	f.Caller = true
	return f
}

// Later is a fault that is made when it is caught. A function that panics with one is still small
// enough for Go to inline.
type Later func() *Fault

// Catch runs work and returns the fault that stopped it, if any. Other panics pass through.
func Catch(work func()) (caught *Fault) {
	defer func() { caught = From(recover()) }()
	work()
	return nil
}

// From returns the fault in what recover gave, or nil for nothing. Anything else panics again.
func From(recovered any) *Fault {
	if later, ok := recovered.(Later); ok {
		return later()
	}
	f, ok := recovered.(*Fault)
	if recovered != nil && !ok {
		panic(recovered)
	}
	return f
}

// Short cuts a user's text to a length that suits a message.
func Short(text string) string {
	const most = 60
	if len(text) <= most {
		return text
	}
	end := most
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

// Count writes a number with its thousands set apart.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural writes a number with the right form of a noun that takes an s.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Series joins a few words as a sentence would, leaving out those past the first dozen.
func Series(words []string, conjunction string) string {
	const most = 12
	text := ""
	for i, word := range words {
		switch {
		case i == most:
			return text + ", …"
		case i == 0:
		case i == len(words)-1:
			text += " " + conjunction + " "
		default:
			text += ", "
		}
		text += Short(word)
	}
	return text
}
