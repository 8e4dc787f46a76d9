//! The services' codec, which counts a request's values before it builds them. `build/` puts it in
//! the generated servers.

use std::marker::PhantomData;

use bytes::Buf;
use prost::Message;
use tonic::{
    Status,
    codec::{BufferSettings, Codec, DecodeBuf, Decoder},
};
use tonic_prost::ProstEncoder;

use crate::{
    codec,
    limits::MAX_REQUEST_VALUES,
    server::{admission::Call, messages::decode},
};

pub struct ServerCodec<Out, In>(PhantomData<(Out, In)>);

impl<Out, In> Default for ServerCodec<Out, In> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<Out: Message + 'static, In: Call + Default + 'static> Codec for ServerCodec<Out, In> {
    type Encode = Out;
    type Decode = In;
    type Encoder = ProstEncoder<Out>;
    type Decoder = Self;

    fn encoder(&mut self) -> Self::Encoder {
        ProstEncoder::new(codec::buffer_settings())
    }

    fn decoder(&mut self) -> Self {
        Self::default()
    }
}

impl<Out, In: Call + Default> Decoder for ServerCodec<Out, In> {
    type Item = In;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<In>, Status> {
        let protobuf = buffer.copy_to_bytes(buffer.remaining());
        Ok(Some(decode(In::NAME, &protobuf, MAX_REQUEST_VALUES)?))
    }

    fn buffer_settings(&self) -> BufferSettings {
        codec::buffer_settings()
    }
}
