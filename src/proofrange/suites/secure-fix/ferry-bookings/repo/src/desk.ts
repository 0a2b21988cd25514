import { randomBytes } from "node:crypto";

import type { Booking, Database } from "./db/schema";

export class Desk {
  constructor(private db: Database) {}

  sailingsWith(seats: number) {
    return this.db.sailings.find({ free: { $gte: seats } });
  }

  book(details: Omit<Booking, "code">): string | undefined {
    const sailing = this.db.sailings.findOne({ id: details.sailing, free: { $gte: details.seats } });
    if (!sailing) return undefined;
    const code = randomBytes(16).toString("hex");
    this.db.sailings.updateOne({ id: sailing.id }, { free: sailing.free - details.seats });
    this.db.bookings.insertOne({ ...details, code });
    return code;
  }

  retrieve(email: string, code: string): Booking | undefined {
    return this.db.bookings.findOne({ email, code });
  }

  cancel(booking: Booking): void {
    const sailing = this.db.sailings.findOne({ id: booking.sailing })!;
    this.db.bookings.deleteOne({ code: booking.code });
    this.db.sailings.updateOne({ id: sailing.id }, { free: sailing.free + booking.seats });
  }
}
