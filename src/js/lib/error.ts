/** A call that the library refused, and that changed nothing. The message is the library's own. */
export class SwathError extends Error {
  override readonly name = "SwathError";

  /** INVALID_ARGUMENT, STALE_ID, LIMIT_EXCEEDED, OUT_OF_MEMORY or UNSUPPORTED. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
