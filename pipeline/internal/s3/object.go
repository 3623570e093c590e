package s3

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// An Object is one version of what is stored at a path.
type Object struct {
	Path
	Size int64
	ETag string // without its quotes
}

func unquote(etag string) string { return strings.Trim(etag, `"`) }

var errNoETag = &Error{Kind: Refused, Reason: "the store gives no ETag, so a change of the object during the job could not be noticed"}

// Stat cannot tell a missing key from a missing bucket, nor wrong keys from denied
// access: its reply has no body.
func (c *Client) Stat(ctx context.Context, at Path) (Object, error) {
	object, _, err := c.head(ctx, at)
	return object, err
}

func (c *Client) head(ctx context.Context, at Path) (object Object, header http.Header, err error) {
	err = c.do(ctx, request{method: http.MethodHead, at: at, read: func(reply *http.Response) error {
		object, header = Object{at, reply.ContentLength, unquote(reply.Header.Get("ETag"))}, reply.Header
		if object.Size < 0 {
			return &Error{Kind: Refused, Reason: "the store does not give the object's size"}
		}
		return nil
	}})
	return object, header, err
}

// ReadRange fills p, which must not be empty, from an offset. After a cut, it asks only for what is missing.
func (c *Client) ReadRange(ctx context.Context, object Object, p []byte, offset int64) error {
	if object.ETag == "" {
		return errNoETag
	}
	err := c.retry(ctx, func() error {
		span := fmt.Sprintf("%d-%d", offset, offset+int64(len(p))-1)
		header := http.Header{"Range": {"bytes=" + span}, "If-Match": {`"` + object.ETag + `"`}}
		return c.send(ctx, request{method: http.MethodGet, at: object.Path, header: header, read: func(reply *http.Response) error {
			if err := object.checkReply(reply, span, offset); err != nil {
				return err
			}
			n, err := io.ReadFull(reply.Body, p)
			p, offset = p[n:], offset+int64(n)
			return err
		}})
	})
	if KindOf(err) == NoKey {
		return errChanged
	}
	return err
}

// checkReply does not rely on the store to have heeded If-Match or Range.
func (o Object) checkReply(reply *http.Response, span string, offset int64) error {
	gotSpan, gotSize, isPart := strings.Cut(strings.TrimPrefix(reply.Header.Get("Content-Range"), "bytes "), "/")
	switch etag := unquote(reply.Header.Get("ETag")); {
	case etag == "":
		return errNoETag
	case etag != o.ETag, isPart && gotSize != fmt.Sprint(o.Size):
		return errChanged
	case isPart && gotSpan == span, !isPart && offset == 0 && reply.ContentLength == o.Size:
		return nil
	}
	return &Error{Kind: Refused, Reason: "the store does not give the range of bytes that it is asked for"}
}

// Delete does nothing if there is no such object.
func (c *Client) Delete(ctx context.Context, at Path) error {
	if err := c.do(ctx, request{method: http.MethodDelete, at: at}); KindOf(err) != NoKey {
		return err
	}
	return nil
}
