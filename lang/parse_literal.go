package lang

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// integer returns the value of a run of digits, always in base ten.
func (p *parser) integer(digits Span, negative bool) int64 {
	text := digits.Written()
	if negative {
		text = "-" + text
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		p.fail(digits, fmt.Sprintf("this number is too large: the limit is %d", int64(math.MaxInt64)), "")
	}
	return n
}

// signedNumber parses a whole number with the sign that touches it, or returns nil if none is next.
func (p *parser) signedNumber() *Number {
	first := p.peek()
	if digits := p.ahead(1); first.kind.isSign() && digits.kind == tNumber && !digits.spaced {
		p.take()
		p.mark(digits, markTight)
	} else if first.kind != tNumber {
		return nil
	}
	value := p.integer(p.span(p.take()), first.kind == tMinus)
	return &Number{p.since(first), value}
}

func (p *parser) decimal(t token) *Decimal {
	text, percent := strings.CutSuffix(p.written(t), "%")
	whole, fraction, _ := strings.Cut(text, ".")
	if len(whole)+len(fraction) > maxDecimalDigits {
		p.fail(p.span(t), fmt.Sprintf("this number has more than the limit of %d digits", maxDecimalDigits),
			"round it, or write a ratio such as 1 / 3")
	}
	if p.decimals++; p.decimals > maxDecimals {
		p.fail(p.span(t), "this text has more than the limit of "+thousands(maxDecimals)+" decimals and percentages",
			"write them as whole numbers, and divide where they are used")
	}
	value, _ := new(big.Rat).SetString(whole + "." + fraction + "0")
	if percent {
		value.Quo(value, big.NewRat(100, 1))
	}
	return &Decimal{p.span(t), value}
}

// refuseThousands refuses a number like 1,500 wherever it could be meant as one number. It passes
// only in a list that never has a space after a comma, such as [10,50,100].
func (p *parser) refuseThousands() {
	head, comma, tail := p.peek(), p.ahead(1), p.ahead(2)
	if comma.kind != tComma || comma.spaced || tail.spaced || head.end-head.start > 3 ||
		tail.kind != tNumber && tail.kind != tDecimal || digitsEnd(p.written(tail), 0) != 3 {
		return
	}
	a, b := p.written(head), p.written(tail)
	spacedBefore := p.previous().kind == tComma && head.spaced
	spacedAfter := p.ahead(3).kind == tComma && p.ahead(4).spaced
	if p.depth == 0 || b[0] == '0' || spacedBefore || spacedAfter {
		p.fail(p.span(head).To(p.span(tail)), "a number is written without commas",
			fmt.Sprintf("write %s%s for one number, or %s, %s for two", a, clip(b), a, clip(b)))
	}
}

// text parses text in quotes, with the expressions in its braces.
func (p *parser) text(t token) *Text {
	text := &Text{Span: p.span(t)}
	for i, end := unquoted(p.source.Text, t); i < end; {
		var part TextPart
		if p.source.Text[i] == '{' {
			part.Expr, i = p.embedded(i, end)
		} else {
			part.Literal, i = p.literal(i, end, `\{`)
		}
		text.Parts = append(text.Parts, part)
	}
	return text
}

// stringOf reads text whose braces are plain.
func (p *parser) stringOf(t token) *String {
	start, end := unquoted(p.source.Text, t)
	value, stop := p.literal(start, end, `\"`)
	if stop < end {
		p.fail(Span{p.source, stop, stop + 1}, "this quote is inside other quotes", `write \" for a quote, and \{ for a brace`)
	}
	return &String{p.span(t), value}
}

// literal reads plain text and escapes from i on, up to end or to one of stops, which has a backslash.
func (p *parser) literal(i, end int, stops string) (value string, next int) {
	var read strings.Builder
	for text := p.source.Text[:end]; ; p.tick() {
		n := strings.IndexAny(text[i:], stops)
		if n < 0 {
			n = end - i
		}
		plain := text[i : i+n]
		if i += n; byteAt(text, i) != '\\' {
			if read.Len() == 0 {
				return plain, i
			}
			return read.String() + plain, i
		}
		r, size := utf8.DecodeRuneInString(text[i+1:])
		if r == 'n' {
			r = '\n'
		} else if r != '\\' && r != '{' && r != '}' && !isQuote(r) {
			escape := Span{p.source, i, i + 1 + size}
			p.fail(escape, escape.Written()+" means nothing in text", `write \\ for a backslash; the other escapes are \", \{ and \n`)
		}
		read.WriteString(plain)
		read.WriteRune(r)
		i += 1 + size
	}
}

// embedded parses the expression in the braces that open at brace, in text that ends at end.
func (p *parser) embedded(brace, end int) (x Expr, next int) {
	const plainBrace = `write \{ for a brace that is only text`
	s := scanner{text: p.source.Text[:end], pos: brace}
	opener := s.next()
	if p.textDepth++; p.textDepth > maxTextNesting {
		p.fail(p.span(opener), fmt.Sprintf("text is nested in text deeper than the limit of %d", maxTextNesting),
			"give its parts names with let")
	}
	var line []token
	for open := 1; open > 0; p.tick() {
		t := s.next()
		switch {
		case t.kind == tEnd || t.kind == tNewline:
			p.fail(p.span(opener), `this "{" in text is never closed`, `add a "}", or `+plainBrace)
		case t.kind == tInvalid:
			p.raise(p.invalid(t))
		case len(line) == maxLineTokens:
			p.raise(p.tooLong(opener))
		case t.kind == tOpenBrace:
			open++
		case t.kind == tCloseBrace:
			open--
		}
		line = append(line, t)
	}
	if len(line) == 1 {
		p.fail(p.span(opener), "these braces in text are empty", "put a value in them, or "+plainBrace)
	}
	outer, at := p.line, p.at
	defer func() { p.line, p.at = outer, at }()
	line = append(line, token{tEnd, true, int32(s.pos), int32(s.pos)})
	p.line, p.at = line, 0
	p.mark(opener, markEmbedded)
	p.enter(opener)
	x = p.expr()
	p.closeBracket(opener, false)
	p.textDepth--
	return x, s.pos
}
