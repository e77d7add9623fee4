/** Takes out what `index.html` says to someone who opens it unbuilt. */
export function withoutSourceNotice(html: string): string {
  return html.replace(/<!-- source only -->.*<!-- end of source only -->/s, "");
}
