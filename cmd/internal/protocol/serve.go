package protocol

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
)

const bufferBytes = 64 << 10

// Serve answers each line of in with one line on out, in order, until in ends or ctx does. No request
// can end it, and blank lines are passed over.
//
// When it returns early, one Read of in may still be waiting.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	// Requests leave almost nothing behind, so by default the collector would run all the time.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	h, batches := NewHandler(), make(chan batch)
	go readBatches(ctx, in, batches)
	shares := make([]share, runtime.GOMAXPROCS(0))
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case b := <-batches:
			if err := h.answerBatch(ctx, b.requests, shares, out); err != nil {
				return err
			}
			if errors.Is(b.err, io.EOF) {
				return nil
			}
			if b.err != nil {
				return fmt.Errorf("cannot read a request: %w", b.err)
			}
		}
	}
}

// share is the run of requests that one core answers, and its replies so far.
type share struct {
	requests []*request
	replies  bytes.Buffer
}

// answerBatch answers requests in order. A run of rolls changes nothing in the handler, so it is shared
// among the cores, and written in few pieces. No reply is held back behind any other kind of request.
func (h *Handler) answerBatch(ctx context.Context, requests []*request, shares []share, out io.Writer) error {
	const leastShare = 16 // fewer are not worth waking a core for
	for len(requests) > 0 {
		count := slices.IndexFunc(requests, func(q *request) bool { return q.Op != "roll" || q.Keep })
		if count < 0 {
			count = len(requests)
		}
		count = max(count, 1)
		used := shares[:max(1, min(len(shares), count/leastShare))]
		var others sync.WaitGroup
		for i := range used {
			if used[i].requests = requests[i*count/len(used) : (i+1)*count/len(used)]; i > 0 {
				others.Go(func() { h.answerShare(ctx, &used[i]) })
			}
		}
		h.answerShare(ctx, &used[0])
		others.Wait()
		for i := range used {
			if err := h.finishShare(ctx, &used[i], out); err != nil {
				return err
			}
		}
		requests = requests[count:]
	}
	return nil
}

// answerShare stops early when the replies grow large, since they must wait in memory for their turn.
func (h *Handler) answerShare(ctx context.Context, s *share) {
	const mostWaiting = 1 << 20
	for ; len(s.requests) > 0 && s.replies.Len() < mostWaiting && ctx.Err() == nil; s.requests = s.requests[1:] {
		h.reply(ctx, &s.replies, s.requests[0])
	}
}

// finishShare writes a share's replies, and those of the requests that it had left.
func (h *Handler) finishShare(ctx context.Context, s *share, out io.Writer) error {
	for ctx.Err() == nil {
		if _, err := s.replies.WriteTo(out); err != nil {
			return fmt.Errorf("cannot write a reply: %w", err)
		}
		if len(s.requests) == 0 {
			return nil
		}
		h.answerShare(ctx, s)
	}
	return ctx.Err()
}

// batch is the requests that had all arrived, and the error that ended the input after them, if any.
type batch struct {
	requests []*request
	err      error
}

// readBatches decodes the next requests while the last are being answered.
func readBatches(ctx context.Context, in io.Reader, batches chan<- batch) {
	reader, d := bufio.NewReaderSize(in, bufferBytes), new(decoder)
	for {
		var b batch
		for more := true; more; more = b.err == nil && holdsLine(reader) {
			var line []byte
			if line, b.err = readLine(reader); len(line) > maxRequestBytes || len(trimmed(line)) > 0 {
				b.requests = append(b.requests, d.decode(line))
			}
		}
		select {
		case batches <- b:
		case <-ctx.Done():
			return
		}
		if b.err != nil {
			return
		}
	}
}

// holdsLine reports whether a whole line can be read without waiting.
func holdsLine(reader *bufio.Reader) bool {
	buffered, _ := reader.Peek(reader.Buffered()) // these bytes are there
	return bytes.IndexByte(buffered, '\n') >= 0
}

// readLine returns the next line. Of one that is too long it keeps only enough to be refused.
func readLine(reader *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, err := reader.ReadSlice('\n')
		part = bytes.TrimSuffix(part, []byte("\n"))
		if line == nil && err == nil {
			return part, nil
		}
		if len(line) <= maxRequestBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}
