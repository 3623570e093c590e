package s3

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/sync/errgroup"
)

// One request can copy 5 GiB, but smaller parts are copied in parallel.
const (
	copyPartSize = 512 << 20
	maxCopies    = 8 // at once
)

// Copy has the store copy an object. No byte of it passes through this machine.
func (c *Client) Copy(ctx context.Context, from Object, to Path) error {
	if from.Size <= copyPartSize {
		return c.do(ctx, request{method: http.MethodPut, at: to, header: from.asSource(), slow: true, read: func(reply *http.Response) error {
			return readXML(reply, "CopyObjectResult", &struct{}{})
		}})
	}
	whole := &multipart{client: c, at: to}
	if err := whole.copyFrom(ctx, from); err != nil {
		return errors.Join(err, whole.abort(ctx))
	}
	return nil
}

func (o Object) asSource() http.Header {
	return http.Header{"X-Amz-Copy-Source": {escape("/" + o.Bucket + "/" + o.Key)}, "X-Amz-Copy-Source-If-Match": {`"` + o.ETag + `"`}}
}

func (m *multipart) copyFrom(ctx context.Context, from Object) error {
	if err := m.begin(ctx); err != nil {
		return err
	}
	size := max(copyPartSize, from.Size/maxParts+1)
	group, copying := errgroup.WithContext(ctx)
	group.SetLimit(maxCopies)
	for number, start := 1, int64(0); start < from.Size; number, start = number+1, start+size {
		r := m.partRequest(number)
		r.header, r.slow = from.asSource(), true
		r.header.Set("X-Amz-Copy-Source-Range", fmt.Sprintf("bytes=%d-%d", start, min(start+size, from.Size)-1))
		r.read = func(reply *http.Response) error {
			var result struct{ ETag string }
			if err := readXML(reply, "CopyPartResult", &result); err != nil {
				return err
			}
			return m.note(number, result.ETag)
		}
		group.Go(func() error { return m.client.do(copying, r) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return m.complete(ctx)
}
