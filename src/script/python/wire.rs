//! The messages between Petri and its Python child. `link.py` is the other end.
//!
//! A message is its length and then its bytes. A request holds the index of a call, the cells that
//! the child has queued, and the arguments. A reply holds an [`Outcome`] and one value. A value is
//! a letter for its type and then its content. Every number has eight bytes, in the machine's
//! order.

use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};

use crate::script::value::Value;

const WORD: usize = size_of::<i64>();

pub struct Request {
    pub call: usize,
    /// The x, y and state of each cell that is to be set before the call.
    pub queued_cells: Vec<i64>,
    /// The arguments, or `None` if they were too long to keep.
    pub arguments: Option<Vec<Value>>,
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Returned,
    /// The value is the reason, and Python raises a `RuntimeError`.
    Refused,
    /// Python raises a `KeyboardInterrupt`.
    Interrupted,
    /// The value is the status, and Python raises a `SystemExit`.
    Exited,
}

pub struct Channel {
    from_child: BufReader<PipeReader>,
    to_child: PipeWriter,
}

impl Channel {
    pub fn new(from_child: PipeReader, to_child: PipeWriter) -> Self {
        Self {
            from_child: BufReader::new(from_child),
            to_child,
        }
    }

    /// Sends the child its modules, and waits for the empty message that says it has loaded them.
    pub fn greet(&mut self, modules: &str) -> io::Result<()> {
        self.send(|message| message.extend(modules.as_bytes()))?;
        self.from_child.read_exact(&mut [0; WORD])
    }

    pub fn reply(&mut self, outcome: Outcome, value: &Value) -> io::Result<()> {
        self.send(|message| {
            message.push(outcome as u8);
            write_value(message, value);
        })
    }

    /// A message is written in one piece, since each further write could wake the child for
    /// nothing.
    fn send(&mut self, fill: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let mut message = vec![0; WORD];
        fill(&mut message);
        let length = (message.len() - WORD) as u64;
        message[..WORD].copy_from_slice(&length.to_ne_bytes());
        self.to_child.write_all(&message)
    }

    /// Waits for the next request, and keeps at most `max_bytes` of it.
    pub fn request(&mut self, max_bytes: usize) -> io::Result<Request> {
        let mut length = [0; WORD];
        self.from_child.read_exact(&mut length)?;
        let length = u64::from_ne_bytes(length);
        let mut message = vec![0; length.min(max_bytes as u64) as usize];
        self.from_child.read_exact(&mut message)?;
        let surplus = length - message.len() as u64;
        if surplus > 0 {
            io::copy(&mut (&mut self.from_child).take(surplus), &mut io::sink())?;
        }
        let request = Unread(&message).request(surplus == 0);
        request.ok_or(io::ErrorKind::InvalidData.into())
    }
}

fn write_value(message: &mut Vec<u8>, value: &Value) {
    let mut head = |letter: u8, number: i64| {
        message.push(letter);
        message.extend(number.to_ne_bytes());
    };
    let mut sized = |letter: u8, length: usize| head(letter, length as i64);
    match value {
        Value::Nothing => head(b'0', 0),
        Value::Flag(truth) => head(b'F', i64::from(*truth)),
        Value::Whole(number) => head(b'W', *number),
        Value::Real(number) => head(b'R', number.to_bits().cast_signed()),
        Value::Big(number) => write_bytes(message, b'G', &number.to_signed_bytes_le()),
        Value::Text(text) => write_bytes(message, b'T', text.as_bytes()),
        Value::Path(path) => write_bytes(message, b'P', path.as_os_str().as_encoded_bytes()),
        Value::Bytes(bytes) => write_bytes(message, b'B', bytes),
        Value::Numbers(numbers) => {
            sized(b'N', numbers.len());
            message.extend(numbers.iter().flat_map(|number| number.to_ne_bytes()));
        }
        Value::List(items) | Value::Several(items) => {
            let is_list = matches!(value, Value::List(_));
            sized(if is_list { b'L' } else { b'S' }, items.len());
            items.iter().for_each(|item| write_value(message, item));
        }
        Value::Record(fields) => {
            sized(b'D', 2 * fields.len());
            for (name, field) in fields {
                write_bytes(message, b'T', name.as_bytes());
                write_value(message, field);
            }
        }
    }
}

fn write_bytes(message: &mut Vec<u8>, letter: u8, bytes: &[u8]) {
    message.push(letter);
    message.extend((bytes.len() as i64).to_ne_bytes());
    message.extend(bytes);
}

/// The rest of a request. Each method gives `None` if the request is malformed.
struct Unread<'a>(&'a [u8]);

impl<'a> Unread<'a> {
    fn request(mut self, is_whole: bool) -> Option<Request> {
        let (call, count) = (self.number()?, self.number()?);
        Some(Request {
            call: call.try_into().ok()?,
            queued_cells: self.numbers(count)?,
            arguments: match is_whole {
                true => Some(self.values()?),
                false => None,
            },
        })
    }

    fn values(&mut self) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        while let Some(&letter) = self.0.split_off_first() {
            let number = self.number()?;
            values.push(match letter {
                b'0' => Value::Nothing,
                b'F' => Value::Flag(number != 0),
                b'W' => Value::Whole(number),
                b'R' => Value::Real(f64::from_bits(number.cast_unsigned())),
                b'T' => Value::Text(String::from_utf8_lossy(self.bytes(number)?).into_owned()),
                b'N' => Value::Numbers(self.numbers(number)?),
                _ => return None,
            });
        }
        Some(values)
    }

    fn bytes(&mut self, count: i64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(count).ok()?)
    }

    fn number(&mut self) -> Option<i64> {
        let word = self.bytes(WORD as i64)?;
        Some(i64::from_ne_bytes(word.try_into().ok()?))
    }

    fn numbers(&mut self, count: i64) -> Option<Vec<i64>> {
        let (words, _) = self.bytes(count.checked_mul(WORD as i64)?)?.as_chunks();
        Some(words.iter().copied().map(i64::from_ne_bytes).collect())
    }
}
