export const TRACKING = /^[A-Z]{2}\d{9}$/;

// "75008", "SW1A 1AA", "100-0001"
export const POSTCODE = /^[A-Z\d]+(?:[ -][A-Z\d]+){0,2}$/;

// "books", "2 T-shirts, wool socks"
export const CONTENTS = /^(?:[a-z\d]+(?:, | |-)?)*[a-z\d]$/i;
