"""Forum and chat pages of our own writing, with the elements and classes of the real ones."""


def phpbb_post(author, body, signature=""):
    name = f'<a href="#" class="username">{author}</a>'
    signed = f'<div class="signature">{signature}</div>' if signature else ""
    return f"""<div class="post has-profile bg2"><div class="inner">
<dl class="postprofile"><dt class="no-avatar"><div class="avatar-container"></div>{name}</dt>
<dd class="profile-posts"><strong>Posts:</strong> <a href="#">412</a></dd>
<dd class="profile-joined"><strong>Joined:</strong> Mon Mar 04, 2019 8:15 pm</dd></dl>
<div class="postbody"><div><h3><a href="#">Re: Turn 3</a></h3>
<ul class="post-buttons"><li><a href="#"><span class="sr-only">Quote</span></a></li></ul>
<p class="author"><a class="unread" href="#"><span class="sr-only">Post</span></a>
<span class="responsive-hide">by <strong>{name}</strong> &raquo; </span>
<time datetime="2024-03-05T19:02:00+00:00">Tue Mar 05, 2024 7:02 pm</time></p>
<div class="content">{body}</div>
<div class="notice">Last edited by {name} on Tue Mar 05, 2024 7:04 pm, edited 1 time in total.</div>
{signed}</div></div>
<div class="back2top"><a href="#top" class="top"><span class="sr-only">Top</span></a></div>
</div></div>"""


def phpbb_quote(author, body):
    if not author:
        return f'<blockquote class="uncited"><div>{body}</div></blockquote>'
    return (
        f'<blockquote><div><cite><a href="#">{author}</a> wrote: <a href="#"><i class="icon"></i>'
        f'</a><span class="responsive-hide">Tue Mar 05, 2024 7:00 pm</span></cite>{body}</div>'
        "</blockquote>"
    )


def xenforo_post(author, body, signature=""):
    signed = f'<aside class="message-signature">{signature}</aside>' if signature else ""
    return f"""<article class="message message--post" data-author="{author}">
<section class="message-user"><h4 class="message-name"><a class="username">{author}</a></h4>
<h5 class="userTitle">Well-known member</h5></section>
<header class="message-attribution"><time>Mar 5, 2024</time> <a>#21</a></header>
<div class="message-content"><article class="message-body"><div class="bbWrapper">{body}</div>
<div class="js-selectToQuoteEnd">&nbsp;</div></article>
<div class="message-lastEdit">Last edited: <time>Mar 5, 2024</time></div>{signed}</div>
<footer class="message-footer"><a>Reply</a></footer></article>"""


def xenforo_quote(author, body):
    title = f'<div class="bbCodeBlock-title"><a>{author} said:</a></div>' if author else ""
    return (
        f'<blockquote class="bbCodeBlock bbCodeBlock--quote">{title}'
        f'<div class="bbCodeBlock-content"><div class="bbCodeBlock-expandContent">{body}</div>'
        '<div class="bbCodeBlock-expandLink"><a>Click to expand...</a></div></div></blockquote>'
    )


def discord_message(author, body):
    """With no author, it continues the message above."""
    name = f'<span id="message-username-1"><span class="username_c1">{author}</span></span>'
    heading = f"<h3>{name}<time> — 7:02 PM</time></h3>" if author else ""
    return f'<li>{heading}<div id="message-content-1"><span>{body}</span></div></li>'


def phpbb_text(*posts, date="Tue Mar 05, 2024 7:02 pm"):
    """Return (author, body) pairs as the plain text that a browser copies from phpBB."""
    return "\n".join(
        f"{author}\nPosts: 412\nJoined: Mon Mar 04, 2019 8:15 pm\nContact: Contact {author}\n"
        f"Re: Turn 3\nPost by {author} » {date}\n\n{body}\nTop"
        for author, body in posts
    )
