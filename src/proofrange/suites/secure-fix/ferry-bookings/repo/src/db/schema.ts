import { Collection } from "./collection";

export type Sailing = { id: string; departs: string; free: number };
export type Booking = { code: string; sailing: string; name: string; email: string; seats: number };
export type Database = { sailings: Collection<Sailing>; bookings: Collection<Booking> };

export function openDatabase(): Database {
  return {
    sailings: new Collection<Sailing>([
      { id: "morning", departs: "07:40", free: 320 },
      { id: "noon", departs: "12:15", free: 320 },
      { id: "late", departs: "22:30", free: 6 },
    ]),
    bookings: new Collection<Booking>(),
  };
}
